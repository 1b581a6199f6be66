# Each keeps to its own side of the hills.
surfaces:
  valley: {heightmap: builtin:valley}
species:
  spruce: {density: 1, min_slope: 10, max_slope: 70, aspect: {direction: east, falloff: 15}}
  broom: {density: 1, min_slope: 10, max_slope: 70, aspect: {direction: west, falloff: 15}}
volumes:
  all: {species: [spruce, broom]}
