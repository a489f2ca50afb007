# A stream passes a cylinder at a Reynolds number of 200, and sheds Karman's vortices. It runs for ever.
version: 1
dimensions: 2
gravity: [0, 0]
domain: {min: [0, 0], max: [1.8, 0.8]}
time: {end: 10}
output: {probe_every: 0.01, average_from: 5}
fluid:
  spacing: 0.005
  kinematic_viscosity: 0.0005
  materials: [{name: water, color: [0.1, 0.2, 0.42]}]
  tracers: [{name: dye, diffusivity: 2.0e-4, color: [1, 0.8, 0.3]}] # from the cylinder; it marks the wake
  fill:
    - {box: {min: [0, 0], max: [1.8, 0.8]}, velocity: [1, 0.1]} # askew, so that it sheds at once
solids:
  - {name: cylinder, sphere: {center: [0.35, 0.4], radius: 0.05}, walls: no-slip, tracers: {dye: 1}}
openings:
  - {name: inlet, side: x-, velocity: [1, 0]}
  - {name: outlet, side: x+, pressure: 0}
probes:
  - {name: force, measure: force, of: cylinder}
