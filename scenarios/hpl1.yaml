description: >
  An HPL1 map, which brings its own lights, fire, crates, lantern and door. A ball rolls from the
  map's start, knocks the door open to the stop that its .ent file sets, and reaches the area beyond.
steps: 150
ambient: [0.22, 0.22, 0.27]

entities:
  cellar: {model: assets/hpl1/cellar.dae, as: map}
  ball:
    parent: cellar_stairs
    shape: {sphere: 0.25}
    mass: 30
    velocity: [0, 0, -4.5]
    material: {texture: assets/ball.png, roughness: 0.35}

timeline:
  - {at: 5, push: {body: cellar_lantern_cageShape, impulse: [2, 0, 0.5]}}
  - {at: 5, push: {body: cellar_side, impulse: [10, 0, 0]}}

expect:
  - {value: cellar_door_hinge.angle, always: [-0.5, 80.5]}
  - {value: cellar_door_hinge.angle, reaches: 79}
  - {value: cellar_lantern_hook.angle, always: {max: 40.5}}
  - {touches: [ball, cellar_beyond]}
  - {value: cellar_top.y, at: 150, between: [1.04, 1.06]}
  - {rests: cellar_top}
  # The lantern's cage is solid.
  - {ray: {from: [-0.9, 2.02, 0.5], direction: [0, 0, -1], hits: cellar_lantern_cageShape, distance: [0.898, 0.902]}, at: 0}

lights: {}

cameras:
  main: {position: [0.7, 1.5, 2.9], look_at: [-0.1, 1.25, -2], fov: 48, frames: [30, 84]}
