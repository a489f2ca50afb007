# A piston sends regular waves toward a beach. The test adds the gauges.
dimensions: 2
domain: {min: [-0.3, 0], max: [9, 0.8]}
time: {end: 12}
output: {probe_every: 0.02}
fluid: {spacing: 0.02, fill: {box: {min: [0, 0], max: [9, 0.4]}}}
solids:
  - {box: {min: [-0.1, 0], max: [0, 0.8]}, motion: {oscillate: {amplitude: [0.032, 0], period: 1.2}}}
  - {mesh: {file: flume.obj}}
