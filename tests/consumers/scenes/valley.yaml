# Built-in plants with their textures, variants, tints and awkward names, on both kinds of ground.
surfaces:
  valley: {heightmap: builtin:valley}
  mirrored: {mesh: lopsided.obj, position: [10, 30, 20], scale: [-9, 4, 9]}
  smooth: {mesh: roof.obj, position: [-30, 40, -20], scale: [9, 9, -9]}
species:
  tree:
    mesh: [builtin:conifer, {mesh: builtin:conifer, height: 3}, lopsided.obj]
    tint: [[0.7, 1, 0.7], [1, 0.45, 0.15]]
    density: 0.3
    tilt: 20
  '=lop "sided",\ é': {mesh: lopsided.obj, density: 0.4, max_slope: 180, max_scale: 12}
  1_rock: {mesh: builtin:rock, density: 0.05}
  1 rock: {mesh: builtin:quad, density: 0.05, align_to_surface: false}
  bare: {mesh: builtin:quad, density: 0}
volumes:
  all: {species: [tree, '=lop "sided",\ é', 1_rock, 1 rock, bare], half_extents: [50, 40]}
