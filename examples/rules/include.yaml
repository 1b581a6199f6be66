# An orchard and a hedge, each in a shape of its own.
species:
  hedge: {density: 3}
  apple: {density: 0.06, spacing: 3}
volumes:
  farm:
    species: [hedge, apple]
    half_extents: [50, 25]
    include:
      - polygon: {points: [[-35, -14], [10, -17], [34, 2], [5, 14], [-30, 10]], species: apple}
      - path:
          points: [[-42, 14], [-42, -19], [12, -22], [44, 3], [6, 20]]
          width: 2
          falloff: 1.5
          species: hedge
