"""Runs the manual's script in Blender, and compares every instance with our own axes' CSV."""

import csv
import os
import runpy
import sys
from typing import Any

import bpy  # type: ignore[import]
from mathutils import Matrix, Quaternion, kdtree  # type: ignore[import]

SCRIPT = os.path.join(os.path.dirname(__file__), "../../docs/engines/blender_import.py")
TO_BLENDER = Matrix([(1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1)])


def matrix_of(row: dict[str, str]) -> Any:
    ours = Matrix.LocRotScale([float(row[axis]) for axis in "xyz"],
                              Quaternion([float(row["q" + part]) for part in "wxyz"]),
                              [float(row["scale"])] * 3)
    return TO_BLENDER @ ours @ TO_BLENDER.inverted()


def is_near(first: Any, second: Any) -> bool:
    return all(abs(value) < 2e-3 for row in first - second for value in row)


def check_export(path: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    runpy.run_path(SCRIPT)["import_plants"](f"{path}-models.glb", f"{path}-blender.csv")
    with open(f"{path}.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    expected = [matrix_of(row) for row in rows]
    feet = kdtree.KDTree(len(rows))
    for index, matrix in enumerate(expected):
        feet.insert(matrix.translation, index)
    feet.balance()
    left = set(range(len(rows)))
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if not each.is_instance:
            continue
        index = next(index for _, index, _ in feet.find_range(each.matrix_world.translation, 0.01)
                     if index in left and is_near(each.matrix_world, expected[index]))
        left.remove(index)
        if "sided" in rows[index]["species"]:
            corners = {tuple(vertex.co) for vertex in each.object.data.vertices}
            assert corners == {(0, 0, 0), (1, 0, 0), (0, 0, 2), (0, -0.5, 0)}
    assert not left
    print(f"{os.path.basename(path)}: {len(rows)} plants match the CSV")


for export in sys.argv[sys.argv.index("--") + 1:]:
    check_export(export)
