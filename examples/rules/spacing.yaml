# The same density, without spacing in the west and with it in the east.
species:
  loose: {density: 0.06}
  spaced: {density: 0.06, spacing: 3}
volumes:
  west: {species: [loose], center: [-25, 0], half_extents: [25, 25]}
  east: {species: [spaced], center: [25, 0], half_extents: [25, 25]}
