# wcsph in 3-D with surface tension, fish, a free mesh, a motion table, an emitter and a sink.
version: 1
seed: 3
domain: {max: [0.48, 0.4, 0.24], boundary: [wall, [wall, unbounded], periodic], walls: no-slip}
gravity: [0, -9, 0]
time: {end: 0.1}
output: {probe_every: 0.002, average_from: 0.003}
view: {style: spheres, color_by: pressure, color_range: [0, 2000]}
fluid:
  solver: wcsph
  spacing: 0.04
  smoothing: 1.3
  density: 998
  kinematic_viscosity: 1.0e-4
  artificial_viscosity: 0.03
  surface_tension: 0.07
  sound_speed: 15
  density_diffusion: 0.2
  shifting: 0.1
  cfl: 0.25
  fill:
    - {box: {min: [0, 0, 0], max: [0.48, 0.2, 0.24]}, velocity: [0.1, 0, 0.2]}
    - {file: drops.csv}
flocks:
  - {name: fish, count: 12, radius: 0.08, speed: {min: 0.1, max: 0.3}, in_fluid: true, look: fish}
solids:
  - name: wedge
    mesh: {file: wedge.obj, scale: 0.001, rotation: {axis: [1, 0, 0], degrees: -90}, position: [0.24, 0.16, 0.12]}
    motion: free
    density: 400
  - name: gate
    box: {min: [0.4, 0.08, 0.04], max: [0.44, 0.3, 0.2]}
    motion: {file: gate.csv, axis: [0, 0, 1], about: [0.42, 0.3, 0.12]}
    walls: free-slip
emitters:
  - {name: tap, of: fluid, position: [0.08, 0.36, 0.12], direction: [0, -1, 0], radius: 0.04, speed: 3.4}
sinks:
  - {name: drain, box: {min: [0, 0, 0], max: [0.08, 0.04, 0.08]}}
probes:
  - {name: P, measure: pressure, at: [0.2, 0.04, 0.12]}
  - {name: u, measure: velocity, at: [0.36, 0.12, 0.12], moves_with: gate}
  - {name: H, measure: height, at: [0.12, 0, 0.2]}
  - {name: E, measure: kinetic_energy, of: fluid}
  - {name: school, measure: count, of: fish}
  - {name: c, measure: position, of: wedge}
  - {name: F, measure: force, of: wedge}
  - {name: T, measure: torque, of: gate}
