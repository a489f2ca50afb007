# Couzin's torus: a school that circles an empty core.
version: 1
domain: {min: [-15, -15, -15], max: [15, 15, 15], boundary: unbounded}
time: {end: 200}
flocks:
  - name: fish
    model: couzin
    count: 100
    spawn: {sphere: {center: [0, 0, 0], radius: 5}}
    repulsion_radius: 1
    orientation_width: 1.5
    attraction_width: 14
    speed: 3
    look: fish
    size: 1.7
    color: [1, 0.74, 0.24]
probes:
  - {name: order, measure: polarization}
  - {name: rotation, measure: angular_momentum}
