# One tree line: hard in the west, and soft in the east.
surfaces:
  valley: {heightmap: builtin:valley}
species:
  hard: {density: 0.03, max_altitude: 110, max_slope: 60}
  soft: {density: 0.03, max_altitude: 110, max_slope: 60, altitude_falloff: 90, slope_falloff: 15}
volumes:
  west: {species: [hard], center: [-250, -450], half_extents: [250, 250]}
  east: {species: [soft], center: [250, -450], half_extents: [250, 250]}
