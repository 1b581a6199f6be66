# Nothing grows, and the files must still be valid.
species:
  bare: {mesh: lopsided.obj, density: 0}
volumes:
  all: {species: [bare]}
