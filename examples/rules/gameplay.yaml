# Drawn with --density-scale 0.25, which thins only the west.
species:
  scenery: {density: 0.2}
  cover: {density: 0.2, gameplay: true}
volumes:
  west: {species: [scenery], center: [-25, 0], half_extents: [25, 25]}
  east: {species: [cover], center: [25, 0], half_extents: [25, 25]}
