# What version-1.ckpt was made from, with `--steps 40`: something of every part that has state.
domain: {min: [10, 0, 0], max: [10.6, 0.4, 0.2]}
fluid:
  spacing: 0.04
  fill: [{box: {min: [10, 0, 0], max: [10.2, 0.16, 0.2]}}]
flocks:
  - {name: gnats, count: 20, radius: 0.1, speed: {min: 0.5, max: 1}}
solids:
  - {name: crate, box: {min: [10.4, 0, 0.04], max: [10.52, 0.12, 0.16]}, motion: free, density: 500}
emitters:
  - {position: [10.3, 0.3, 0.1], direction: [0, -1, 0], radius: 0.05, speed: 4}
probes:
  - {name: P, measure: pressure, at: [10.1, 0.04, 0.1]}
  - {name: crate, measure: position, of: crate}
