# Two flocks in 2-D, far from the origin, that part from afar.
version: 1
dimensions: 2
seed: 7
domain: {min: [10000, 0], max: [10020, 10], boundary: [wall, periodic]}
time: {end: 1, step: auto}
flocks:
  - {name: east, count: 30, spawn: {sphere: {center: [10005, 5], radius: 1.5}}, radius: 1,
     speed: {min: 2, max: 3}, waypoints: [[10019, 5]], long_range: 1}
  - {name: west, count: 30, spawn: {sphere: {center: [10013, 5.5], radius: 1.5}}, radius: 1,
     speed: {min: 2, max: 3}, waypoints: [[10001, 5]], long_range: 0.5}
solids:
  - {sphere: {center: [10009, 4], radius: 0.7}}
probes:
  - {measure: polarization}
  - {name: E, measure: kinetic_energy}
