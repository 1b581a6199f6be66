# A mountain valley, made only of what is built in:
#   foliage render examples/demo.yaml -o demo.png

surfaces:
  valley:
    heightmap: builtin:valley # 1 km across; the floor is near 0 m and the summit near 290 m

species:
  # Three layers of grass: the further one is drawn, the sparser and larger it is.
  turf: {mesh: "builtin:grass", density: 40, min_scale: 0.5, max_scale: 1.0, cull_distance: 22}
  grass: {mesh: "builtin:grass", density: 6, min_scale: 0.7, max_scale: 1.2, cull_distance: 60}
  tussock: {mesh: "builtin:grass", density: 1, min_scale: 0.9, max_scale: 1.5, cull_distance: 88}

  flower: {mesh: "builtin:flower", density: 0.3, min_scale: 0.7, max_scale: 1.1, cull_distance: 70}
  fern: {mesh: "builtin:fern", density: 0.7, min_scale: 0.9, max_scale: 1.5, cull_distance: 60}
  bush: {mesh: "builtin:bush", density: 0.0012, min_scale: 0.6, max_scale: 1.8, cull_distance: 300}
  rock: {mesh: "builtin:rock", density: 0.002, min_scale: 1, max_scale: 2.8, cull_distance: 160}

  oak:
    mesh: builtin:broadleaf
    density: 0.005 # plants per square metre
    min_scale: 0.65
    max_scale: 1.25
    max_slope: 22
    max_altitude: 24
    align_to_surface: false
    cull_distance: 1000

  spruce:
    mesh: builtin:conifer
    density: 0.022
    min_scale: 0.5
    max_scale: 1.35
    max_slope: 45
    align_to_surface: false
    cull_distance: 1000

volumes:
  meadow:
    species: [turf, grass, tussock, flower, bush, rock]
    max_altitude: 30

  # Slope and altitude draw the forest's edges, so they follow the land.
  woods: {species: [oak], center: [0, -150], half_extents: [400, 340], min_slope: 8}
  forest:
    species: [spruce]
    center: [0, -150]
    half_extents: [512, 360]
    min_slope: 12
    min_altitude: 10
    max_altitude: 72
  tree_line: {species: [spruce], density_scale: 0.3, min_altitude: 72, max_altitude: 120}

  # Small volumes frame the view. Try other seeds.
  spruce_grove: {species: [spruce], center: [-30, 216], half_extents: [12, 22], seed: 1}
  oak_grove: {species: [oak], center: [25, 226], half_extents: [7, 8], seed: 1, density_scale: 2}
  fern_patch: {species: [fern], center: [-4.5, 250], half_extents: [2, 3], seed: 1}
  outcrop: {species: [rock], center: [-3.5, 246], half_extents: [2.5, 2], density_scale: 70}
  flower_bed: {species: [flower], center: [2, 250], half_extents: [2.5, 5], density_scale: 5}

sun: {azimuth: 258, elevation: 24}
camera: {eye: [0, 13.5, 258], look_at: [10, 36, -100], fov: 45}
