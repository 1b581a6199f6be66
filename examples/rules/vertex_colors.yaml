# The mesh is painted red in a ring, and green elsewhere.
surfaces:
  mound: {mesh: mound.obj}
species:
  grass: {density: 0.8, mask: {vertex_colors: mound, channel: g}}
  heather: {density: 8, mask: {vertex_colors: mound, channel: r}}
volumes:
  all: {species: [grass, heather]}
