# dfsph in 2-D with surface tension, in a rolling container, with free solids in contact and a belt.
version: 1
dimensions: 2
domain: {min: [-0.3, -0.1], max: [0.7, 0.5], motion: {oscillate: {amplitude: [0.01, 0], period: 0.5}}}
time: {end: 0.3, step: 0.004}
fluid:
  solver: dfsph
  spacing: 0.02
  surface_tension: 0.5
  fill: [{inside: bowl, depth: 0.16}]
flocks:
  - {name: fry, model: couzin, count: 8, repulsion_radius: 0.005, speed: 0.1, in_fluid: true}
  - {model: vicsek, count: 8, spawn: {box: {min: [0.05, 0.25], max: [0.35, 0.35]}}, radius: 0.1, speed: 0.1}
solids:
  - name: bowl
    box: {min: [0, 0], max: [0.4, 0.4]}
    container: true
    motion: {roll: {axis: [0, 0, 1], about: [0.2, 0], degrees: 3, period: 1}}
  - {name: buoy, sphere: {center: [0.1, 0.16], radius: 0.05}, motion: free}
  - {name: belt, box: {min: [0.24, 0.04], max: [0.36, 0.08]}, surface_velocity: [0.3, 0]}
  - {name: stone, sphere: {center: [0.3, 0.11], radius: 0.03}, motion: free, density: 2500}
emitters:
  - {position: [0.2, 0.3], size: [0.04], speed: 0.8}
sinks:
  - {cylinder: {from: [0.16, 0.22], to: [0.24, 0.22], radius: 0.02}}
probes:
  - {name: P, measure: pressure, at: [0.1, 0.02], moves_with: bowl}
  - {name: u, measure: velocity, at: [0.2, 0.1], moves_with: domain}
  - {name: tip, measure: front, of: fluid}
  - {name: c, measure: position, of: buoy}
  - {name: s, measure: position, of: stone}
  - {name: T, measure: torque, of: bowl}
