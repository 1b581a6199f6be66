"""Brings an export into Blender 3, as instances on points.

    blender --python blender_import.py -- MODELS.glb PLANTS.csv

MODELS.glb is written with --models-only, and PLANTS.csv with --axes blender.
"""

import csv
import importlib
import sys
from collections import defaultdict
from typing import Any

import bpy  # type: ignore[import]
from mathutils import Quaternion  # type: ignore[import]

Row = dict[str, str]


def read_attribute(tree: Any, name: str) -> Any:
    node = tree.nodes.new("GeometryNodeInputNamedAttribute")
    node.data_type = "FLOAT_VECTOR"
    node.inputs["Name"].default_value = name
    return node.outputs[0]


def make_instancer(model: Any) -> Any:
    tree = bpy.data.node_groups.new(model.name, "GeometryNodeTree")
    tree.inputs.new("NodeSocketGeometry", "Points")
    tree.outputs.new("NodeSocketGeometry", "Plants")
    source = tree.nodes.new("GeometryNodeObjectInfo")
    source.inputs["Object"].default_value = model
    spread = tree.nodes.new("GeometryNodeInstanceOnPoints")
    tree.links.new(tree.nodes.new("NodeGroupInput").outputs[0], spread.inputs["Points"])
    tree.links.new(source.outputs["Geometry"], spread.inputs["Instance"])
    tree.links.new(read_attribute(tree, "rotation"), spread.inputs["Rotation"])
    tree.links.new(read_attribute(tree, "scale"), spread.inputs["Scale"])
    tree.links.new(spread.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    return tree


def add_plants(model: Any, rows: list[Row]) -> None:
    points = bpy.data.meshes.new(model["species"])
    points.from_pydata([[float(row[axis]) for axis in "xyz"] for row in rows], [], [])
    turns = [Quaternion([float(row["q" + part]) for part in "wxyz"]) for row in rows]
    attributes = {
        "rotation": [angle for turn in turns for angle in turn.to_euler()],
        "scale": [float(row["scale"]) for row in rows for _ in "xyz"],
    }
    for name, values in attributes.items():
        points.attributes.new(name, "FLOAT_VECTOR", "POINT").data.foreach_set("vector", values)
    plants = bpy.data.objects.new(points.name, points)
    plants.modifiers.new("Plants", "NODES").node_group = make_instancer(model)
    bpy.context.collection.objects.link(plants)


def import_plants(models_path: str, plants_path: str) -> None:
    groups: dict[tuple[str, int], list[Row]] = defaultdict(list)
    with open(plants_path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            groups[row["species"], int(row.get("variant", 0))].append(row)
    # Blender 3.4's importer uses a name that NumPy 1.24 dropped.
    vars(importlib.import_module("numpy")).setdefault("bool", bool)
    bpy.ops.import_scene.gltf(filepath=models_path)
    for model in [each for each in bpy.context.selected_objects if "species" in each]:
        model.hide_render = model.hide_viewport = True
        name, variant = model["species"], model["variant"]
        # The CSV puts an apostrophe before a name that starts like a formula.
        rows = groups["'" + name if name[0] in "=+-@\t\r" else name, variant]
        if rows:
            add_plants(model, rows)


if __name__ == "__main__":
    import_plants(*sys.argv[sys.argv.index("--") + 1:])
