# A light box starts on the floor.
dimensions: 2
domain: {max: [0.8, 0.8]}
time: {end: 2}
output: {probe_every: 0.05}
fluid: {spacing: 0.02, fill: {box: {min: [0, 0], max: [0.8, 0.5]}}}
solids: [{name: box, motion: free, density: 500, box: {min: [0.3, 0], max: [0.5, 0.12]}}]
probes: [{name: centre, measure: position, of: box}]
