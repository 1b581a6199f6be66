"""Times Blender's Distribute Points on Faces, positions only.

Runs inside Blender. Standard input is a file of four doubles (vertices, triangles,
density, spacing), then the positions and the indices. The median milliseconds and the
number of points are written over its start, as two doubles.
"""

import math
import os
import statistics
import struct
import sys
import time
from array import array
from typing import Any

import bpy  # type: ignore[import]

REPEATS = 7
MAX_SLOPE = 30


def read_job() -> tuple[Any, float, float]:
    """Returns the ground as an object in the scene, Y up, and the two settings."""
    job = sys.stdin.buffer
    vertex_count, triangle_count, density, spacing = struct.unpack("4d", job.read(32))
    vertices, triangles = int(vertex_count), int(triangle_count)
    mesh = bpy.data.meshes.new("ground")
    mesh.vertices.add(vertices)
    mesh.vertices.foreach_set("co", array("f", job.read(12 * vertices)))
    mesh.loops.add(3 * triangles)
    mesh.loops.foreach_set("vertex_index", array("i", job.read(12 * triangles)))
    mesh.polygons.add(triangles)
    mesh.polygons.foreach_set("loop_start", array("i", range(0, 3 * triangles, 3)))
    mesh.polygons.foreach_set("loop_total", array("i", [3]) * triangles)
    mesh.update(calc_edges=True)
    ground = bpy.data.objects.new("ground", mesh)
    bpy.context.scene.collection.objects.link(ground)
    return ground, density, spacing


def add_scatter(ground: Any, density: float, spacing: float) -> Any:
    """Gives the ground a modifier that scatters on gentle faces; returns its node."""
    tree = bpy.data.node_groups.new("scatter", "GeometryNodeTree")
    tree.inputs.new("NodeSocketGeometry", "Geometry")
    tree.outputs.new("NodeSocketGeometry", "Geometry")
    new, link = tree.nodes.new, tree.links.new
    axes, gentle = new("ShaderNodeSeparateXYZ"), new("FunctionNodeCompare")
    link(new("GeometryNodeInputNormal").outputs[0], axes.inputs[0])
    link(axes.outputs["Y"], gentle.inputs[0])
    gentle.operation = "GREATER_THAN"
    gentle.inputs[1].default_value = math.cos(math.radians(MAX_SLOPE))
    scatter = new("GeometryNodeDistributePointsOnFaces")
    scatter.inputs["Density"].default_value = density
    if spacing:
        scatter.distribute_method = "POISSON"
        scatter.inputs["Distance Min"].default_value = spacing
        scatter.inputs["Density Max"].default_value = density
    link(new("NodeGroupInput").outputs[0], scatter.inputs["Mesh"])
    link(gentle.outputs[0], scatter.inputs["Selection"])
    link(scatter.outputs["Points"], new("NodeGroupOutput").inputs[0])
    ground.modifiers.new("scatter", "NODES").node_group = tree
    return scatter


def main() -> None:
    scatter = add_scatter(*read_job())
    graph = bpy.context.evaluated_depsgraph_get()
    times = []
    for seed in range(1, REPEATS + 1):
        scatter.inputs["Seed"].default_value = seed
        start = time.perf_counter()
        graph.update()
        times.append(1e3 * (time.perf_counter() - start))
    points = sum(
        len(each.object.data.points)
        for each in graph.object_instances
        if each.object.type == "POINTCLOUD"
    )
    os.pwrite(0, struct.pack("2d", statistics.median(times), points), 0)


main()
