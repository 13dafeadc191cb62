description: >
  A conveyor takes a parcel through a strip curtain and up to a stop, while a drone that can neither fall nor turn passes
  over it. A ball rolls to rest on a carpet, and a robot hops along by the motion of its own clip, up to a wall.
steps: 240
background: [0.6, 0.72, 0.85]
ambient: [0.48, 0.5, 0.56]

entities:
  floor: {shape: {box: [11, 0.4, 7]}, position: [0, -0.2, 0], casts_shadow: false, material: {color: [0.66, 0.64, 0.6]}}
  belt: {shape: {box: [6, 0.4, 1]}, position: [0, 0.2, -1.6], surface_velocity: [1.5, 0, 0], material: {color: [0.2, 0.22, 0.26]}}
  stop: {shape: {box: [0.2, 0.8, 1]}, position: [2.6, 0.4, -1.6], scale: [1, 1, 1.1], material: {color: [0.9, 0.7, 0.15]}}
  curtain:
    shape: {box: [0.04, 1, 1]}
    position: [0, 0.9, -1.6]
    collision_groups: {in: [curtains]}
    material: {color: [0.3, 0.6, 0.8]}
  parcel:
    shape: {box: [0.5, 0.4, 0.5]}
    position: [-2.5, 0.6, -1.6]
    mass: 4
    collision_groups: {ignores: [curtains]}
    material: {color: [0.8, 0.6, 0.35]}
  drone:
    shape: {box: [0.6, 0.12, 0.6]}
    position: [-3, 1.9, -1.6]
    mass: 2
    lock: {position: [y], rotation: [x, y, z]}
    material: {color: [0.75, 0.2, 0.15]}
  carpet: {shape: {box: [7, 0.02, 0.9]}, position: [0, 0.01, 1.9], rolling_resistance: 0.1, material: {color: [0.25, 0.5, 0.3]}}
  ball:
    shape: {sphere: 0.2}
    position: [-3, 0.22, 1.9]
    mass: 0.5
    velocity: [2.4, 0, 0]
    spin: [0, 0, -687.55]
    material: {texture: assets/ball.png}
  robot:
    model: assets/walker.glb
    scale: 0.7
    position: [-3, 0, 0.2]
    rotation: [0, 90, 0]
    character: {}
    clips: [assets/hop.glb]
    animation: {clip: hop, root_motion: walker}
  wall: {shape: {box: [0.3, 1, 1.2]}, position: [0.3, 0.5, 0.2], material: {color: [0.7, 0.4, 0.3]}}

timeline:
  # At a corner, which would turn any other body.
  - {at: 0, push: {body: drone, impulse: [2.5, 0, 0], point: [-3.3, 1.96, -1.3]}}
  # Only a push shows how heavy a body is.
  - {at: 5, push: {body: ball, impulse: [0, 0, 0.02]}}
  - {at: 130, push: {body: parcel, impulse: [0, 0, 2]}}

expect:
  # It slips for 0.3 s, and loses v² / 2μg by that.
  - {value: parcel.x, at: 120, between: [0.26, 0.29]}
  - {touches: [parcel, curtain]}
  - {touches: [parcel, stop]}
  - {value: drone.y, always: [1.9, 1.9]}
  - {value: drone.tilt, always: {max: 0.001}}
  # It stops after 0.7 v² / Cg, which is 4.11 m.
  - {value: ball.x, at: 240, between: [1.08, 1.14]}
  - {rests: ball}
  # Two laps, each of 0.9 m at its scale of 0.7.
  - {value: robot.x, at: 90, between: [-1.745, -1.735]}
  - {value: robot.grounded, always: [1, 1]}
  - {touches: [robot, wall]}
  - {ray: {from: [2.25, 1.5, -1.6], direction: [0, -1, 0], hits: belt, distance: [1.099, 1.101]}, until: 150}
  - {ray: {from: [2.25, 1.5, -1.6], direction: [0, -1, 0], hits: parcel, distance: [0.699, 0.701]}, from: 210}
  # The curtain and the drone are solid to a ray.
  - {ray: {from: [-1, 1.2, -1.6], direction: [1, 0, 0], hits: curtain, distance: [0.978, 0.982]}, at: 0}
  - {ray: {from: [-3, 3, -1.6], direction: [0, -1, 0], hits: drone, distance: [1.038, 1.042]}, at: 0}

lights:
  sun: {type: directional, direction: [0.4, -0.8, -0.5], color: [1, 0.96, 0.88], intensity: 0.8}

cameras:
  main: {position: [-2, 4.2, 8], look_at: [-0.2, 0.4, 0], fov: 34, size: [480, 270], frames: [0, 108, 240]}
