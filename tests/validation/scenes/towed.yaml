# A cylinder starts at once to cross a closed, full tank, at a Reynolds number of 50.
dimensions: 2
domain: {max: [1.6, 0.6]}
gravity: [0, 0]
time: {end: 2}
output: {probe_every: 0.002}
fluid: {spacing: 0.0125, kinematic_viscosity: 0.001, fill: {box: {min: [0, 0], max: [1.6, 0.6]}}}
solids:
  - {name: cylinder, walls: no-slip, sphere: {center: [0.3, 0.3], radius: 0.05}, motion: {velocity: [0.5, 0]}}
probes: [{name: force, measure: force, of: cylinder}]
