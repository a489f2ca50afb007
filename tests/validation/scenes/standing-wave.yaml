# The first mode of a tank. The test fills it.
dimensions: 2
domain: {max: [0.64, 0.6]}
output: {probe_every: 0.02}
fluid: {spacing: 0.01}
probes: [{name: centre, measure: mean, field: position}]
