# Too far from the origin, and from one another, for floats.
species:
  lopsided: {mesh: lopsided.obj, density: 0.5}
  rare: {mesh: lopsided.obj, density: 0.0000001}
  dense: {mesh: lopsided.obj, density: 30}
volumes:
  lawn: {species: [dense], center: [5000000, -3000000], half_extents: [3, 3]}
  east: {species: [lopsided], center: [5000000, -3000000], half_extents: [10, 10]}
  west: {species: [lopsided], center: [-900000, 40000], half_extents: [10, 10]}
  high: {species: [lopsided], center: [0, 9000.123, 0], half_extents: [10, 10], align_to_terrain: false}
  wide: {species: [rare], center: [5000000, -3000000], half_extents: [25000, 20000]}
