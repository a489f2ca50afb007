# A disc of nearly the density of water is let go at half the depth.
dimensions: 2
domain: {max: [0.8, 1.2]}
time: {end: 6}
output: {probe_every: 0.05}
fluid: {spacing: 0.02, fill: {box: {min: [0, 0], max: [0.8, 1]}}}
solids: [{name: disc, motion: free, density: 950, sphere: {center: [0.4, 0.5], radius: 0.1}}]
probes: [{name: centre, measure: position, of: disc}]
