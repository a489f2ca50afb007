# Every flock model in 3-D, among solids, with a periodic side. Needs rule.cl.
version: 1
dimensions: 3
seed: 18446744073709551615
domain: {min: [0, 0, 0], max: [10, 8, 6], boundary: [wall, [wall, unbounded], periodic]}
time: {end: 1, step: 0.02}
output: {probe_every: 0.04, average_from: 0.06}
view:
  camera: {position: [5, 6, 20], target: [5, 4, 3], field_of_view: 40}
  color_by: group
  sky: sunset
  speed: 0.5
flocks:
  - name: starlings
    model: reynolds
    count: 40
    spawn: {sphere: {center: [3, 4, 3], radius: 1.5}}
    radius: 1.2
    nearest: 7
    field_of_view: 300
    separation_radius: 0.4
    cohesion: 1
    alignment: 2
    separation: 5
    speed: {min: 1, max: 2}
    waypoints: [[3.5, 4, 3], [9, 4, 3]]
    waypoint_radius: 1
    seek: 1.5
    flee: [hawks]
    look: bird
    size: 2
    color: [0.1, 0.1, 0.2]
  - {name: hawks, spawn: {file: hawks.csv}, chase: [starlings]}
  - name: spins
    model: vicsek
    count: 20
    spawn: {cylinder: {from: [7, 2, 0], to: [7, 2, 6], radius: 0.8}}
    radius: 1
    speed: 2
    noise: 0.4
    look: arrow
  - name: herring
    model: couzin
    count: 20
    spawn: {box: {min: [6, 5, 0], max: [9, 7, 3]}}
    repulsion_radius: 0.3
    orientation_width: 0.4
    attraction_width: 0.7
    turn_rate: 50
    speed: 1.5
    noise: 0.05
  - name: mine
    model: custom
    count: 20
    spawn: {mesh: {file: wedge.obj, scale: [0.04, 0.04, 0.03], rotation: {axis: [1, 0, 0], degrees: -90}, position: [6, 3, 3]}}
    radius: 1.3
    speed: 1
    parameters: {gain: 2, spring: 0.1}
  - {model: custom, count: 15, radius: 3, nearest: 3, field_of_view: 200, parameters: {gain: -1}}
solids:
  - {name: post, cylinder: {from: [5, 0, 1], to: [5, 8, 1], radius: 0.4}, motion: {velocity: [0.2, 0, 0]}}
  - name: hull
    mesh: {file: "builtin:hull", scale: 2, position: [2, 1.5, 3]}
    motion: {spin: {axis: [0, 1, 0], about: [2, 1.5, 2.5], period: 3, degrees: 180}}
    color: [1, 0, 0]
emitters:
  - {name: roost, of: starlings, position: [1, 6, 3], direction: [1, 0, 0], size: [1, 0.5], rate: 35, start: 0.05, stop: 0.5}
sinks:
  - {name: net, sphere: {center: [4.2, 4, 3], radius: 0.7}}
probes:
  - {name: order, measure: polarization, of: starlings}
  - {name: milling, measure: angular_momentum, of: herring}
  - {name: n, measure: count}
  - {name: centre, measure: position, of: hull}
  - {name: lead, measure: front, along: [1, 1, 0], of: spins}
