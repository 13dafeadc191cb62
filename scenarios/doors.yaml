description: >
  Three doorways on a sunny afternoon. The oak door is shoved to its stop, the double door swings
  open, and a ball rolls down a ramp and knocks the red door out into the garden.
steps: 150
background: [0.62, 0.79, 0.95]
ambient: [0.42, 0.43, 0.48]

entities:
  room: {model: assets/room.glb, collision: polygon}

  # A leaf's origin is the foot of its hinge.
  oak_door:
    model: assets/door.glb
    position: [-3.09, 0.01, 0.04]
    collision: hull
    mass: 25
  left_leaf:
    model: assets/glazed_door.glb
    position: [-0.89, 0.01, 0.04]
    collision: hull
    mass: 18
    damping: 1.2
  right_leaf:
    model: assets/glazed_door.glb
    position: [0.89, 0.01, 0.04]
    scale: [-1, 1, 1]
    collision: hull
    mass: 18
    damping: 1.2
  red_door:
    model: assets/door.glb
    position: [3.09, 0.01, -0.1]
    rotation: [0, 180, 0]
    material: {color: [0.8, 0.2, 0.16]}
    collision: hull
    mass: 12
    damping: 1.5

  ramp: {model: assets/ramp.glb, position: [2.55, 0, 0.75], rotation: [0, 5, 0], collision: hull}
  ball:
    parent: ramp
    shape: {sphere: 0.25}
    position: [0, 0.61, 1.08]
    rotation: [30, 0, 60]
    mass: 20
    material: {texture: assets/ball.png, roughness: 0.35}

joints:
  oak_hinge: {type: hinge, body: oak_door, to: world, anchor: [-3.09, 1, 0.04], axis: [0, -1, 0], limits: [-5, 55]}
  left_hinge: {type: hinge, body: left_leaf, to: world, anchor: [-0.89, 1, 0.04], axis: [0, -1, 0], limits: [-5, 90]}
  right_hinge: {type: hinge, body: right_leaf, to: world, anchor: [0.89, 1, 0.04], axis: [0, 1, 0], limits: [-5, 90]}
  red_hinge: {type: hinge, body: red_door, to: world, anchor: [3.09, 1, -0.1], axis: [0, -1, 0], limits: [-5, 85]}

timeline:
  - {at: 10, push: {body: oak_door, impulse: [0, 0, 22], point: [-2.2, 1, 0]}}
  - {at: 30, push: {body: left_leaf, impulse: [0, 0, 9], point: [-0.1, 1, 0]}}
  - {at: 36, push: {body: right_leaf, impulse: [0, 0, 7], point: [0.1, 1, 0]}}

lights:
  sun: {type: directional, direction: [-0.2, -0.5, 0.8], color: [1, 0.93, 0.8], intensity: 1.5}
  chandelier: {type: point, position: [-1, 2.8, 3.4], color: [1, 0.92, 0.82], intensity: 6.5}
  left_sconce: {type: point, position: [-1.5, 1.95, 0.2], color: [1, 0.8, 0.55], intensity: 0.25, range: 4}
  right_sconce: {type: point, position: [1.5, 1.95, 0.2], color: [1, 0.8, 0.55], intensity: 0.25, range: 4}

cameras:
  main: {position: [-1.9, 2.1, 6.7], look_at: [0.05, 0.75, 0.3], fov: 37, frames: [0, 86]}
  garden: {position: [0.2, 1.3, -5], look_at: [1.5, 0.95, 0], fov: 40, size: [400, 225], frames: [150]}
