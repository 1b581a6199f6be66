# Reeds follow the red channel, and bushes keep to where it is dark.
species:
  reed: {density: 2.5, mask: {image: land.png, channel: r}}
  bush: {density: 0.08, mask: {image: land.png, channel: r, range: [0, 0.1], invert: true}}
volumes:
  field: {species: [reed, bush], half_extents: [50, 25]}
