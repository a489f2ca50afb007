# A column twice as high as it is wide collapses onto a dry floor.
dimensions: 2
domain: {min: [0, 0], max: [1, 0.2], boundary: [wall, [wall, unbounded]]}
time: {end: 0.5}
output: {probe_every: 0.002}
fluid:
  spacing: 0.00142875
  fill:
    - box: {min: [0, 0], max: [0.05715, 0.1143]}
probes:
  - {name: front, measure: front, along: [1, 0]}
  - {name: centre, measure: mean, field: position}
