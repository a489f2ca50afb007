# Still water in half a sphere.
time: {end: 3}
output: {probe_every: 0.01}
fluid: {spacing: 0.02, fill: {inside: bowl, depth: 0.3}}
solids: [{name: bowl, container: true, sphere: {center: [0, 0, 0], radius: 0.3}}]
probes: [{name: energy, measure: kinetic_energy}]
