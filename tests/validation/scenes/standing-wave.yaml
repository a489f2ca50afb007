# Gravity leans by a degree, so level water swings about its new level.
dimensions: 2
domain: {min: [0, 0], max: [0.4, 0.3]}
gravity: [0.2, -9.81]
fluid:
  spacing: 0.01
  fill:
    - box: {min: [0, 0], max: [0.4, 0.16]}
