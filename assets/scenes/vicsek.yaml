# Vicsek's model near its transition, where dense bands travel through a disordered gas.
version: 1
dimensions: 2
domain: {min: [0, 0], max: [160, 90], boundary: periodic}
time: {end: 3000}
flocks:
  - {name: spins, model: vicsek, count: 28800, radius: 1, speed: 0.5, noise: 2.2, size: 1.5}
probes:
  - {name: order, measure: polarization}
view: {camera: {position: [80, 45, 142.7]}}
