version: 1
dimensions: 2
seed: 7
domain:
  min: [10000, 0]
  max: [10020, 10]
  boundary: [[wall, wall], [periodic, periodic]]
  walls: free-slip
  motion: fixed
gravity: [0, -9.81]
time: {end: 1, step: auto}
output: {probe_every: 0, average_from: 0}
view: {camera: {field_of_view: 35}, style: surface, color_by: speed, sky: auto}
flocks:
  - name: east
    model: reynolds
    count: 30
    spawn: {sphere: {center: [10005, 5], radius: 1.5}}
    radius: 1
    nearest: 0
    field_of_view: 360
    speed: {min: 2, max: 3}
    separation_radius: 0.4
    cohesion: 3.15
    alignment: 3.6
    separation: 9
    waypoints: [[10019, 5]]
    waypoint_radius: 1.41
    seek: 6.38
    long_range: 1
    in_fluid: false
    look: auto
    size: 1
  - name: west
    model: reynolds
    count: 30
    spawn: {sphere: {center: [10013, 5.5], radius: 1.5}}
    radius: 1
    nearest: 0
    field_of_view: 360
    speed: {min: 2, max: 3}
    separation_radius: 0.4
    cohesion: 3.15
    alignment: 3.6
    separation: 9
    waypoints: [[10001, 5]]
    waypoint_radius: 1.41
    seek: 6.38
    long_range: 0.5
    in_fluid: false
    look: auto
    size: 1
solids:
  - name: solid0
    sphere: {center: [10009, 4], radius: 0.7}
    container: false
    motion: fixed
    surface_velocity: [0, 0]
    walls: free-slip
probes: [{name: probe0, measure: polarization}, {name: E, measure: kinetic_energy}]
