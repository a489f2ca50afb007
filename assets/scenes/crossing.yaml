# Four flocks cross among columns, and part from afar. Compare with long_range at 0.
version: 1
domain: {min: [-100, 0, -100], max: [100, 90, 100]}
time: {end: 60}
flocks:
  - &flock
    name: east
    count: 2000
    spawn: {sphere: {center: [-75, 45, 0], radius: 12}}
    waypoints: [[70, 45, 0], [-70, 45, 0]]
    radius: 3
    field_of_view: 270
    separation_radius: 2
    cohesion: 4
    alignment: 4
    separation: 30
    speed: {min: 9, max: 14}
    waypoint_radius: 18
    seek: 8
    long_range: 1
    size: 1.5
    color: [0.85, 0.12, 0.12]
  - <<: *flock
    name: west
    spawn: {sphere: {center: [75, 45, 0], radius: 12}}
    waypoints: [[-70, 45, 0], [70, 45, 0]]
    color: [0.03, 0.42, 0.45]
  - <<: *flock
    name: south
    spawn: {sphere: {center: [0, 45, -75], radius: 12}}
    waypoints: [[0, 45, 70], [0, 45, -70]]
    color: [0.13, 0.12, 0.18]
  - <<: *flock
    name: north
    spawn: {sphere: {center: [0, 45, 75], radius: 12}}
    waypoints: [[0, 45, -70], [0, 45, 70]]
    color: [0.16, 0.26, 0.75]
solids:
  - {cylinder: {from: [35, 0, 35], to: [35, 80, 35], radius: 4}, color: [0.8, 0.69, 0.64]}
  - {cylinder: {from: [-35, 0, 35], to: [-35, 80, 35], radius: 4}, color: [0.8, 0.69, 0.64]}
  - {cylinder: {from: [35, 0, -35], to: [35, 80, -35], radius: 4}, color: [0.8, 0.69, 0.64]}
  - {cylinder: {from: [-35, 0, -35], to: [-35, 80, -35], radius: 4}, color: [0.8, 0.69, 0.64]}
view:
  camera: {position: [6, 9, 150], target: [-4, 40, 0], field_of_view: 42}
  sky: sunset
