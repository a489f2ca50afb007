# The standing wave in three dimensions.
domain: {min: [0, 0, 0], max: [0.4, 0.3, 0.08]}
gravity: [0.2, -9.81, 0]
fluid:
  spacing: 0.01
  fill:
    - box: {min: [0, 0, 0], max: [0.4, 0.16, 0.08]}
