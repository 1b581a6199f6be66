# Ferns under the oaks.
species:
  fern: {density: 2.5, near: {species: oak, radius: 3.5, falloff: 3}}
  oak: {density: 0.003, spacing: 10, clearance: 1.5}
volumes:
  wood: {species: [fern, oak], half_extents: [50, 25]}
