# Still water meets a slope of one in five, which is a mesh.
dimensions: 2
domain: {max: [2.5, 0.5]}
time: {end: 3}
output: {probe_every: 0.01}
fluid: {spacing: 0.02, fill: {box: {min: [0, 0], max: [2.5, 0.3]}}}
solids: [{mesh: {file: beach.obj}}]
probes: [{name: energy, measure: kinetic_energy}]
