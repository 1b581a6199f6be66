# One of each shape.
species:
  grass: {density: 2.5}
volumes:
  field:
    species: [grass]
    half_extents: [50, 25]
    exclude:
      - circle: {center: [-33, -10], radius: 7, falloff: 4}
      - box: {center: [-2, -10], half_extents: [9, 5], rotation: 20}
      - polygon: {points: [[20, -19], [40, -16], [32, -9], [41, 0], [22, -2]]}
      - path: {points: [[-50, 9], [-20, 16], [15, 9], [50, 17]], width: 4, falloff: 2}
