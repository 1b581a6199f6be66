# A mountain valley, made only of what is built in:
#   foliage render examples/demo.yaml -o demo.png

surfaces:
  valley:
    heightmap: builtin:valley # 1 km across; the floor is near 0 m and the summit near 290 m

species:
  # Three layers of grass: the further one is drawn, the sparser and larger it is.
  turf: {mesh: "builtin:grass", density: 36, min_scale: 0.6, max_scale: 1.15, cull_distance: 22}
  grass: {mesh: "builtin:grass", density: 6, min_scale: 0.8, max_scale: 1.35, cull_distance: 55}
  tussock: {mesh: "builtin:grass", density: 1, min_scale: 1.1, max_scale: 1.7, cull_distance: 130}

  flower: {mesh: "builtin:flower", density: 0.5, min_scale: 0.8, max_scale: 1.25, cull_distance: 70}
  fern: {mesh: "builtin:fern", density: 0.25, min_scale: 0.8, max_scale: 1.4, cull_distance: 60}
  bush: {mesh: "builtin:bush", density: 0.003, min_scale: 0.6, max_scale: 1.7, cull_distance: 300}
  boulder: {mesh: "builtin:rock", density: 0.003, min_scale: 0.7, max_scale: 2.8, cull_distance: 220}

  oak:
    mesh: builtin:broadleaf
    density: 0.003
    min_scale: 0.7
    max_scale: 1.25
    max_slope: 22
    max_altitude: 24
    align_to_surface: false
    cull_distance: 1000

  spruce:
    mesh: builtin:conifer
    density: 0.018
    min_scale: 0.6
    max_scale: 1.35
    max_slope: 47
    align_to_surface: false
    cull_distance: 1000

volumes:
  meadow:
    species: [turf, grass, tussock, flower, bush, boulder]
    max_altitude: 40
  woods:
    species: [oak]
    min_slope: 9
    center: [0, -150]
    half_extents: [400, 300]
  oaks_nearby: {species: [oak], center: [36, 202], half_extents: [16, 16], density_scale: 2}
  spruces_nearby: {species: [spruce], center: [-36, 206], half_extents: [15, 28], density_scale: 0.8}
  ferns: {species: [fern], center: [-4.5, 249], half_extents: [2.5, 4], density_scale: 2}
  forest:
    species: [spruce]
    min_slope: 10
    min_altitude: 12
    center: [0, -120]
    half_extents: [512, 390]
    max_altitude: 70
  tree_line:
    species: [spruce]
    density_scale: 0.35
    min_altitude: 70
    max_altitude: 120

sun: {azimuth: 262, elevation: 30}
camera: {eye: [0, 12.9, 258], look_at: [10, 45, -100], fov: 45}
