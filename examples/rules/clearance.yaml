# Oaks grow first, then rocks, then grass.
species:
  grass: {density: 2}
  rock: {mesh: builtin:rock, density: 0.012, clearance: 2}
  oak: {mesh: builtin:broadleaf, density: 0.002, spacing: 14, clearance: 6}
volumes:
  field: {species: [grass, rock, oak], half_extents: [50, 25]}
