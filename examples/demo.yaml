# A mountain valley, made only of what is built in:
#   foliage render examples/demo.yaml -o demo.png

surfaces:
  valley:
    heightmap: builtin:valley # 2 km across; the floor is near 10 m and the summit at 475 m

species:
  grass:
    mesh: builtin:grass
    density: 24 # tufts per square metre, of 16 blades each
    min_scale: 0.7
    max_scale: 1.5
    max_slope: 48
    slope_falloff: 10
    max_altitude: 300
    altitude_falloff: 80
    noise: {size: 7, coverage: 1, scale: 0.6} # taller here, and shorter there
    cull_distance: 130

  flower:
    mesh: builtin:flower
    density: 2.5
    max_altitude: 40
    noise: {size: 11, coverage: 0.25, softness: 0.7}
    tilt: 12
    cull_distance: 110

  lupin:
    mesh: builtin:lupin
    density: 1.6
    max_altitude: 40
    noise: {size: 14, coverage: 0.12, softness: 0.5, seed: 7}
    tilt: 6
    cull_distance: 200

  fern:
    mesh: builtin:fern
    density: 0.5
    min_scale: 0.9
    max_scale: 1.5
    near: {species: oak, radius: 4, falloff: 4}
    cull_distance: 90

  bush:
    mesh: builtin:bush
    density: 0.01
    min_scale: 0.6
    max_scale: 1.8
    max_altitude: 60
    spacing: 2.5
    noise: {size: 40, coverage: 0.2, scale: 0.6, seed: 1}
    cull_distance: 600

  rock:
    mesh: builtin:rock
    density: 0.012
    min_scale: 0.8
    max_scale: 3
    clearance: 0.3
    noise: {size: 25, coverage: 0.2, seed: 2}
    tilt: 20
    cull_distance: 400

  oak: &tree
    mesh: builtin:broadleaf
    density: 0.005
    min_scale: 0.7
    max_scale: 1.3
    max_slope: 24
    max_altitude: 50
    spacing: 9
    clearance: 1
    noise: {size: 130, coverage: 0.45, seed: 3}
    align_to_surface: false
    base_radius: 0.6
    tint: [[0.8, 0.95, 0.85], [1, 0.95, 0.7]]
    cull_distance: 2500

  birch:
    <<: *tree
    mesh: builtin:birch
    density: 0.012
    min_scale: 0.6
    max_slope: 35
    max_altitude: 90
    spacing: 4
    clearance: 0
    noise: {size: 70, coverage: 0.22, seed: 5}
    tilt: 4

  # Thins out towards the meadow and the tree line.
  spruce:
    <<: *tree
    mesh: builtin:conifer
    density: 0.022
    min_scale: 0.55
    max_scale: 1.4
    max_slope: 44
    min_altitude: 8
    max_altitude: 215
    altitude_falloff: 45
    spacing: 3.5
    clearance: 0.8
    noise: {size: 170, coverage: 0.75, scale: 0.5}
    tilt: 2

  old_oak: {mesh: builtin:broadleaf, min_scale: 1.05, max_scale: 1.05, align_to_surface: false, base_radius: 0.6, cull_distance: 2500}

volumes:
  valley:
    species: [grass, flower, lupin, fern, bush, rock, oak, birch, spruce]
    exclude:
      - path:
          points: [[0.3, 206], [1, 195], [0, 188], [-1, 181], [2, 170], [11, 152], [8, 120], [22, 60], [10, -40]]
          width: 0.7
          falloff: 0.7
      # Keeps the view of the summit open.
      - polygon: {points: [[-7, 215], [10, 215], [70, 40], [-30, 40]], falloff: 8, species: [oak, birch, spruce]}
  knoll: {species: [old_oak], center: [-12.5, 176.5], half_extents: [0.5, 0.5]} # room for one

wind: {direction: 80, speed: 4}
sun: {azimuth: 272, elevation: 20}
camera: {eye: [0.3, 10.9, 199], look_at: [22, 50, -240], fov: 45}
