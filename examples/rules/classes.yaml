# The green channel numbers each field's cover.
species:
  wood: {density: 0.2, spacing: 1.6, mask: {image: land.png, channel: g, classes: [1]}}
  crop: {density: 30, mask: {image: land.png, channel: g, classes: [2]}}
volumes:
  farm: {species: [wood, crop], half_extents: [50, 25]}
