# Warm water stands beside cold in an open tank.
dimensions: 2
domain: {max: [0.8, 0.3]}
time: {end: 4}
fluid:
  spacing: 0.0125
  tracers: [{name: heat, expansion: 0.01}]
  fill:
    - {box: {min: [0, 0], max: [0.4, 0.2]}, tracers: {heat: 1}}
    - {box: {min: [0, 0], max: [0.8, 0.2]}}
