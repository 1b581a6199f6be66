# The rules give only grass. make_data.c paints the rest.
species:
  grass: {density: 30}
  flower: {mesh: builtin:flower}
  oak: {mesh: builtin:broadleaf, density: 0.01}
volumes:
  field: {species: [grass], half_extents: [50, 25]}
edits: painting.edits
