# A mountain valley, made only of what is built in:
#   foliage render examples/demo.yaml -o demo.png

surfaces:
  valley:
    heightmap: builtin:valley # 2 km across; the floor is near 10 m and the summit near 400 m

species:
  grass:
    mesh: builtin:grass
    density: 30 # tufts per square metre
    min_scale: 0.9
    max_scale: 1.5
    max_altitude: 290
    altitude_falloff: 60
    max_slope: 42
    slope_falloff: 10
    cull_distance: 90

  flower:
    mesh: builtin:flower
    density: 2
    max_altitude: 30
    noise: {size: 9, coverage: 0.25, softness: 0.6}
    tilt: 12
    cull_distance: 70

  fern:
    mesh: builtin:fern
    density: 0.6
    min_scale: 1
    max_scale: 1.8
    near: {species: oak, radius: 4, falloff: 4}
    cull_distance: 70

  bush:
    mesh: builtin:bush
    density: 0.006
    min_scale: 0.6
    max_scale: 1.8
    max_altitude: 30
    spacing: 3
    noise: {size: 40, coverage: 0.25, scale: 0.6, seed: 1}
    cull_distance: 300

  rock:
    mesh: builtin:rock
    density: 0.012
    min_scale: 0.8
    max_scale: 2.8
    clearance: 0.5
    noise: {size: 25, coverage: 0.25, seed: 2}
    tilt: 20
    cull_distance: 160

  oak:
    mesh: builtin:broadleaf
    density: 0.005
    min_scale: 0.65
    max_scale: 1.25
    max_slope: 22
    max_altitude: 28
    spacing: 9
    clearance: 2
    noise: {size: 110, coverage: 0.4, seed: 3}
    align_to_surface: false
    base_radius: 0.5
    tint: [[0.8, 1, 0.85], [1, 0.9, 0.6]]
    cull_distance: 1600

  # Thins out towards the meadow and the tree line.
  spruce:
    mesh: builtin:conifer
    density: 0.026
    min_scale: 0.5
    max_scale: 1.35
    min_altitude: 6
    max_altitude: 190
    altitude_falloff: 30
    spacing: 3.5
    clearance: 1
    noise: {size: 120, coverage: 0.75, scale: 0.5}
    align_to_surface: false
    base_radius: 0.4
    tilt: 2
    cull_distance: 1600

volumes:
  valley:
    species: [grass, flower, fern, bush, rock, oak, spruce]
    exclude:
      - path:
          points: [[0.5, 262], [1.5, 250], [0, 241], [-2, 232], [0, 218], [8, 195], [4, 150], [20, 60]]
          width: 0.9
          falloff: 0.7
      # Keeps the view of the summit open.
      - polygon: {points: [[-8, 270], [8, 270], [45, 120], [-30, 120]], falloff: 6, species: [oak, spruce]}

sun: {azimuth: 258, elevation: 24}
camera: {eye: [0, 17.1, 258], look_at: [10, 42, -100], fov: 45}
