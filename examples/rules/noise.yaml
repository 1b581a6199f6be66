# Small clumps with hard edges in the west, and large soft ones in the east.
species:
  small: {density: 3, noise: {size: 8, coverage: 0.3, softness: 0}}
  large: {density: 3, noise: {size: 24, coverage: 0.6, softness: 0.6}}
volumes:
  west: {species: [small], center: [-25, 0], half_extents: [25, 25]}
  east: {species: [large], center: [25, 0], half_extents: [25, 25]}
