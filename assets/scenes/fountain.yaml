# A jet falls on a dish and spills into a pool, which a drain keeps level. It runs for ever.
version: 1
domain: {min: [-0.7, 0, -0.7], max: [0.7, 1.2, 0.7], boundary: [wall, [wall, unbounded], wall]}
time: {end: 10}
output: {probe_every: 0.05}
fluid:
  solver: dfsph
  spacing: 0.015
  fill:
    - box: {min: [-0.7, 0, -0.7], max: [0.7, 0.06, 0.7]}
solids:
  - {name: column, cylinder: {from: [0, 0, 0], to: [0, 0.36, 0], radius: 0.08}}
  - {name: dish, cylinder: {from: [0, 0.34, 0], to: [0, 0.4, 0], radius: 0.26}}
emitters:
  - {name: jet, position: [0, 0.4, 0], direction: [0, 1, 0], radius: 0.035, speed: 3.2}
  - {position: [-0.62, 0.09, -0.62], direction: [1, 2, 1], radius: 0.02, speed: 2.6}
  - {position: [0.62, 0.09, -0.62], direction: [-1, 2, 1], radius: 0.02, speed: 2.6}
  - {position: [-0.62, 0.09, 0.62], direction: [1, 2, -1], radius: 0.02, speed: 2.6}
  - {position: [0.62, 0.09, 0.62], direction: [-1, 2, -1], radius: 0.02, speed: 2.6}
sinks:
  - {name: drain, cylinder: {from: [0, 0, 0], to: [0, 0.1, 0], radius: 0.115}}
probes:
  - {name: count, measure: count}
view: {camera: {position: [1.15, 1.0, 2.5], target: [0, 0.4, 0]}}
