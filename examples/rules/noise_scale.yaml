# The tallest trees stand in the middle of each clump.
species:
  spruce:
    mesh: builtin:conifer
    density: 0.06
    min_scale: 0.15
    max_scale: 1.2
    cull_distance: 500
    noise: {size: 60, coverage: 0.4, softness: 0.3, scale: 1}
volumes:
  wood: {species: [spruce], half_extents: [90, 50]}
sun: {azimuth: 220, elevation: 40}
camera: {eye: [0, 60, 135], look_at: [0, 0, 5], fov: 36}
