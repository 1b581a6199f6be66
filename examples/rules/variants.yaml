# One species of two meshes, between summer and autumn.
species:
  tree:
    mesh:
      - {mesh: builtin:broadleaf, weight: 3}
      - {mesh: builtin:conifer, weight: 1}
    tint: [[0.7, 1, 0.7], [1, 0.45, 0.15]]
    density: 0.008
    spacing: 8
    cull_distance: 500
volumes:
  wood: {species: [tree], half_extents: [70, 30]}
sun: {azimuth: 200, elevation: 40}
camera: {eye: [0, 32, 90], look_at: [0, 3, 3], fov: 32}
