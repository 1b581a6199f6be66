"""Validates each EXPORT.usda with OpenUSD, and compares every instance with EXPORT.csv."""

import csv
import os
import sys
from typing import Any

from pxr import Gf, Usd, UsdGeom, UsdShade, UsdValidation  # type: ignore[import]

Rows = dict[int, dict[str, str]]
NOW = Usd.TimeCode.Default()


def numbers(row: dict[str, str], *names: str) -> list[float]:
    return [float(row.get(name, 1)) for name in names]


def check_stage(stage: Any) -> None:
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    faults = UsdValidation.ValidationContext(validators).Validate(stage)
    assert not faults, [fault.GetErrorAsString() for fault in faults]
    assert UsdGeom.StageHasAuthoredMetersPerUnit(stage)
    assert UsdGeom.GetStageMetersPerUnit(stage) == 1 and UsdGeom.GetStageUpAxis(stage) == "Y"


def check_model(prim: Any) -> None:
    mesh = UsdGeom.Mesh(prim.GetChild("Mesh"))
    points = mesh.GetPointsAttr().Get()
    indices, counts = mesh.GetFaceVertexIndicesAttr().Get(), mesh.GetFaceVertexCountsAttr().Get()
    assert counts and UsdGeom.Mesh.ValidateTopology(indices, counts, len(points))[0]
    assert len(mesh.GetNormalsAttr().Get()) == len(points)
    for part in [mesh, *UsdGeom.Subset.GetAllGeomSubsets(mesh)]:
        material = UsdShade.MaterialBindingAPI(part).ComputeBoundMaterial()[0]
        assert material.GetPath().HasPrefix(prim.GetPath())
        assert material.ComputeSurfaceSource()[0].GetShaderId() == "UsdPreviewSurface"
    if "sided" in (prim.GetAttribute("foliage:species").Get() or ""):
        assert {tuple(at) for at in points} == {(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 0.5)}


def check_transform(matrix: Any, half: Any, row: dict[str, str]) -> None:
    turn = Gf.Quatd(*numbers(row, "qw", "qx", "qy", "qz"))
    scale = float(row["scale"])
    for axis in range(3):
        expected = turn.Transform(Gf.Vec3d.Axis(axis)) * scale
        assert Gf.IsClose(matrix.GetRow3(axis), expected, 2e-5 * scale), row
    assert Gf.IsClose(matrix.GetRow3(3), Gf.Vec3d(*numbers(row, "x", "y", "z")), 1e-3), row
    assert (Gf.Quatd(half) - turn).GetLength() < 1e-3, row


def check_instancer(instancer: Any, rows: Rows) -> None:
    """Takes each instance out of the rows."""
    stage = instancer.GetPrim().GetStage()
    prototypes = [stage.GetPrimAtPath(path) for path in instancer.GetPrototypesRel().GetTargets()]
    for prototype in prototypes:
        check_model(prototype)
    to_world = instancer.ComputeLocalToWorldTransform(NOW)
    tints = instancer.GetPrim().GetAttribute("primvars:tint").Get()
    arrays = zip(instancer.GetIdsAttr().Get(), instancer.GetProtoIndicesAttr().Get(),
                 instancer.ComputeInstanceTransformsAtTime(NOW, NOW),
                 instancer.GetOrientationsAttr().Get(), strict=True)
    for place, (signed_id, index, matrix, half) in enumerate(arrays):
        row = rows.pop(signed_id % 2**64)
        prototype = prototypes[index]
        assert prototype.GetAttribute("foliage:species").Get() == row["species"].lstrip("'")
        assert prototype.GetAttribute("foliage:variant").Get() == int(row.get("variant", 0))
        check_transform(matrix * to_world, half, row)
        tint = Gf.Vec3f(*numbers(row, "tint_r", "tint_g", "tint_b"))
        assert tint == (tints[place] if tints else Gf.Vec3f(1))
    if instancer.GetInstanceCount():
        stated = Gf.Range3f(*instancer.GetExtentAttr().Get())
        assert all(stated.Contains(at) for at in instancer.GetPositionsAttr().Get())


def check_valley(stage: Any) -> None:
    assert len(stage.GetPrimAtPath("/Foliage/Ground").GetChildren()) > 2
    assert not stage.GetPrimAtPath("/Foliage/Plants_1")
    tree = stage.GetPrimAtPath("/Foliage/Plants/Prototypes/tree_0")
    files = [prim.GetAttribute("inputs:file").Get() for prim in Usd.PrimRange(tree)]
    assert any(files) and all(os.path.getsize(file.resolvedPath) for file in files if file)


def check_export(path: str) -> None:
    with open(f"{path}.csv", encoding="utf-8", newline="") as file:
        rows = {int(row["id"]): row for row in csv.DictReader(file)}
    name, count = os.path.basename(path), len(rows)
    assert (count == 0) == (name == "empty")
    stage = Usd.Stage.Open(f"{path}.usda")
    check_stage(stage)
    instancers = [prim for prim in stage.Traverse() if prim.IsA(UsdGeom.PointInstancer)]
    for prim in instancers:
        check_instancer(UsdGeom.PointInstancer(prim), rows)
    assert instancers and not rows
    for prim in stage.Traverse():
        if prim.HasAttribute("foliage:surface"):
            check_model(prim)
    if name == "valley":
        check_valley(stage)
    print(f"{name}: {count} plants in {len(instancers)} instancers match the CSV")


for export in sys.argv[1:]:
    check_export(export)
