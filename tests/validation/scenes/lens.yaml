# A weightless drop lies between two other liquids.
dimensions: 2
domain: {min: [-0.015, -0.0075], max: [0.015, 0.0075]}
gravity: [0, 0]
time: {end: 1.2}
fluid:
  spacing: 0.0005
  kinematic_viscosity: 1.0e-4
  materials: [{name: lower}, {name: drop}, {name: upper}]
  interfaces:
    - {between: [lower, upper], surface_tension: 0.05}
    - {between: [drop, lower], surface_tension: 0.05}
    - {between: [drop, upper], surface_tension: 0.05}
  fill:
    - {sphere: {center: [0, 0], radius: 0.005}, material: drop}
    - {box: {min: [-0.015, -0.0075], max: [0.015, 0]}, material: lower}
    - {box: {min: [-0.015, -0.0075], max: [0.015, 0.0075]}, material: upper}
