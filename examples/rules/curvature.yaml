# Alders in the gullies, and junipers on the ridges.
surfaces:
  valley: {heightmap: builtin:valley}
species:
  alder: {density: 1, max_slope: 80, curvature: {radius: 12, min: 0.8, falloff: 0.4}}
  juniper: {density: 1, max_slope: 80, curvature: {radius: 12, max: -0.8, falloff: 0.4}}
volumes:
  all: {species: [alder, juniper]}
