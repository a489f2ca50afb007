# What version-2.ckpt was made from. Through libshoal, the paddle was driven at 0.1 m/s along x, a hose
# poured at [0.5, 0.4], the hand reached through [0.1, 0.05], fluid particle 3 was removed, and a swimmer was
# added at [0.3, 0.4]; then came 20 steps.
dimensions: 2
domain: {max: [0.6, 0.5]}
fluid: {solver: dfsph, spacing: 0.02, fill: [{box: {min: [0, 0], max: [0.6, 0.1]}}]}
flocks: [{name: swimmers, model: active, count: 5, radius: 0.02, rotational_diffusion: 0}]
solids: [{name: paddle, box: {min: [0.2, 0.2], max: [0.24, 0.3]}}]
probes: [{name: paddle, measure: position}, {name: h, measure: mean, field: heading}]
