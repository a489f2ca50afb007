# A square column collapses in a tank three times as long, and comes to rest.
dimensions: 2
domain: {max: [3, 2]}
time: {end: 20}
output: {probe_every: 0.005}
fluid: {spacing: 0.04, fill: {box: {min: [0, 0], max: [1, 1]}}}
probes: [{name: wall, measure: pressure, at: [3, 0.05]}, {name: centre, measure: mean, field: position}]
