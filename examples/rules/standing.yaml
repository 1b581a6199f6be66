# Four ways to stand on a slope of 30°, from left to right.
surfaces:
  slope: {mesh: mound.obj, scale: [2, 0.001, 2], rotation: [0, 0, 30]}
species:
  aligned: &tree {mesh: builtin:conifer, height: 6, density: 0.1, spacing: 2.4}
  half: {<<: *tree, align_to_surface: 0.5}
  upright: {<<: *tree, align_to_surface: false, base_radius: 0.3}
  tilted: {<<: *tree, align_to_surface: false, tilt: 35, sink: [0.2, 1]}
volumes:
  a: {species: [aligned], center: [-11, 0], half_extents: [2, 7]}
  b: {species: [half], center: [-3.5, 0], half_extents: [2, 7]}
  c: {species: [upright], center: [4, 0], half_extents: [2, 7]}
  d: {species: [tilted], center: [12, 0], half_extents: [2, 7]}
sun: {azimuth: 210, elevation: 40}
camera: {eye: [0, 8, 70], look_at: [0, 2.5, 0], fov: 18}
