// Validates each EXPORT.glb, loads it with three.js, and compares every instance with EXPORT.csv.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import validator from "gltf-validator";
import { Matrix4, Quaternion, Raycaster, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const INSTANCING = "EXT_mesh_gpu_instancing";

// Node has no image decoder. The validator reads the images, and this stands in for their pixels.
globalThis.self = globalThis;
globalThis.createImageBitmap = async (blob) => ({ size: blob.size });

function readRows(path) {
  const [header, ...lines] = readFileSync(path, "utf8").trimEnd().split("\n");
  const rows = new Map();
  for (const line of lines) {
    const [, id, name, rest] = line.match(/^(\d+),("(?:[^"]|"")*"|[^,]*),(.*)$/);
    const species = name.replace(/^"'?(.*)"$/, "$1").replaceAll('""', '"');
    const numbers = rest.split(",").map((cell, i) => [header.split(",")[i + 2], Number(cell)]);
    rows.set(BigInt(id), { species, variant: 0, ...Object.fromEntries(numbers) });
  }
  assert.equal(rows.size, lines.length);
  return rows;
}

async function load(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  // Normal maps go without tangents, which every engine then makes.
  const faults = issues.messages.filter(
    (issue) => issue.severity < 2 && issue.code !== "MESH_PRIMITIVE_GENERATED_TANGENT_SPACE",
  );
  assert.deepEqual(faults, []);
  return new GLTFLoader().parseAsync(bytes.buffer, "");
}

function assertNear(actual, expected, tolerance, what) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what}: ${actual} is not ${expected}`);
}

function assertInstance(mesh, index, row) {
  const expected = new Matrix4().compose(
    new Vector3(row.x, row.y, row.z),
    new Quaternion(row.qx, row.qy, row.qz, row.qw),
    new Vector3().setScalar(row.scale),
  );
  const actual = new Matrix4();
  mesh.getMatrixAt(index, actual);
  actual.premultiply(mesh.matrixWorld);
  for (let i = 0; i < 16; i++) {
    assertNear(actual.elements[i], expected.elements[i], i < 12 ? 1e-5 * row.scale : 2e-4, i);
  }
  ["tint_r", "tint_g", "tint_b"].forEach((name, channel) => {
    assertNear(mesh.instanceColor?.getComponent(index, channel) ?? 1, row[name] ?? 1, 1e-4, name);
  });
}

const shapeOf = (meshes) => meshes.map((mesh) => mesh.geometry.index.count).join();
const cornerOf = (mesh) => {
  mesh.geometry.computeBoundingBox();
  return mesh.geometry.boundingBox.max.toArray();
};

// A node of several materials is a group, with a mesh for each.
function listPlantNodes(gltf) {
  const nodes = [];
  gltf.scene.updateMatrixWorld();
  gltf.scene.traverse((node) => {
    if (!node.userData.species) return;
    const meshes = node.isMesh ? [node] : node.children;
    nodes.push({
      ...node.userData,
      meshes,
      key: `${node.userData.species}/${node.userData.variant}`,
    });
  });
  return nodes;
}

function assertPlants(nodes, models, rows) {
  const left = new Set(rows.keys());
  for (const node of nodes) {
    const model = models.find((each) => each.key === node.key);
    assert.equal(shapeOf(node.meshes), shapeOf(model.meshes));
    assert.deepEqual(cornerOf(node.meshes[0]), cornerOf(model.meshes[0]));
    if (node.species.includes("sided")) assert.deepEqual(cornerOf(node.meshes[0]), [1, 2, 0.5]);
    const ids = new BigUint64Array(node.meshes[0].geometry.attributes._ID.array.slice().buffer);
    ids.forEach((id, index) => {
      const row = rows.get(id);
      assert.ok(left.delete(id), `${id} is not in the CSV, or is there twice`);
      assert.equal(node.key, `${row.species}/${row.variant}`);
      for (const mesh of node.meshes) assertInstance(mesh, index, row);
    });
    for (const mesh of node.meshes) assert.equal(mesh.count, ids.length);
  }
  assert.equal(left.size, 0);
}

function assertValley(gltf, nodes, rows) {
  const cells = nodes.filter((node) => node.key === "tree/0");
  assert.ok(cells.length > 1, "trees are split into cells");
  assert.ok(cells[0].meshes.some(({ material }) => material.map?.image.size && material.alphaTest));
  assert.ok(nodes.some((node) => node.key === "tree/2" && shapeOf(node.meshes) === "12"));
  // Each plant has ground under its foot, facing the way that it does.
  const ground = ["valley", "mirrored", "smooth"].map((name) => gltf.scene.getObjectByName(name));
  const plants = [...rows.values()].filter((row) => row.species.includes("sided"));
  const sample = plants.filter((row, i) => i % 100 === 0 || row.y > 29);
  assert.ok(sample.some((row) => row.ny < 0) && sample.some((row) => row.y > 40));
  for (const row of sample) {
    const up = new Vector3(row.nx, row.ny, row.nz);
    const from = new Vector3(row.x, row.y, row.z).addScaledVector(up, 0.1);
    const hits = new Raycaster(from, up.clone().negate(), 0, 0.2).intersectObjects(ground);
    assert.ok(hits.some((hit) => hit.face.normal.dot(up) > 0.9 && hit.normal.dot(up) > 0.9));
  }
}

for (const path of process.argv.slice(2)) {
  const rows = readRows(`${path}.csv`);
  const gltf = await load(`${path}.glb`);
  const models = await load(`${path}-models.glb`);
  const nodes = listPlantNodes(gltf);
  assert.equal(rows.size === 0, basename(path) === "empty");
  assert.deepEqual(gltf.parser.json.extensionsRequired, rows.size ? [INSTANCING] : undefined);
  assert.equal(models.parser.json.extensionsUsed, undefined);
  assertPlants(nodes, listPlantNodes(models), rows);
  if (basename(path) === "valley") assertValley(gltf, nodes, rows);
  console.log(`${basename(path)}: ${rows.size} plants in ${nodes.length} cells match the CSV`);
}
