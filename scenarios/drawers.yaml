description: >
  Two drawers of a chest are yanked to their stops, and the ball in one of them rattles about.
  The seat of a piano stool is spun up its spindle. The joints all come from the models.
steps: 180
ambient: [0.5, 0.49, 0.52]

entities:
  room: {model: assets/bedroom.glb}
  chest: {model: assets/chest.glb, mass: 55, friction: 0.8}
  ball:
    shape: {sphere: 0.075}
    position: [0.3, 0.825, 0.05]
    rotation: [30, 0, 60]
    mass: 0.15
    damping: 1.5
    material: {texture: assets/ball.png, roughness: 0.35}
  blanket: &linen
    shape: {box: [0.42, 0.16, 0.34]}
    position: [-0.24, 0.31, 0.02]
    mass: 1
    material: {color: [0.85, 0.41, 0.29]}
  sheets: {<<: *linen, position: [0.24, 0.31, 0.02], material: {color: [0.95, 0.94, 0.9]}}
  geraniums: {model: assets/flowerpot.glb, position: [-0.3, 0.955, 0], scale: 0.6, collision: hull, mass: 1}
  stool: {model: assets/stool.glb, position: [1.05, 0, 0.32], mass: 7, damping: {linear: 0, angular: 1}}

# A motor with no speed is friction.
joints:
  chest_left_runner: &runner {motor: {speed: 0, max_force: 8}}
  chest_right_runner: *runner
  chest_middle_runner: *runner
  chest_bottom_runner: *runner

timeline:
  - {at: 10, push: {body: chest_bottom, impulse: [0, 0, 14]}}
  - {at: 50, push: {body: chest_right, impulse: [0, 0, 6.5]}}
  # A screw joint has no thread, so the turn and the rise are given separately.
  - {at: 20, force: {body: stool_seat, torque: [0, 0.6, 0], over: 60}}
  - {at: 20, motor: {joint: stool_spindle, speed: 0.12, max_force: 100}}

expect:
  - {value: chest_bottom_runner.position, reaches: 0.335}
  - {value: chest_bottom_runner.position, always: [-0.005, 0.345]}
  - {value: chest_right_runner.position, reaches: 0.335}
  - {value: chest_right_runner.position, always: [-0.005, 0.345]}
  # The jolts neither open the other drawers nor topple the chest.
  - {value: chest_middle_runner.position, always: [-0.005, 0.05]}
  - {value: chest_carcass.tilt, always: {max: 3}}
  # What is in a drawer comes out with it, and stays in it.
  - {value: blanket.z, reaches: 0.3}
  - {value: ball.z, reaches: 0.4}
  - {value: ball.y, always: [0.815, 0.9]}
  - {value: stool_spindle.position, from: 120, always: [0.145, 0.155]}
  - {value: stool_spindle.twist, reaches: 170}
  - {rests: chest}
  - {max_drift: 0.002}

lights:
  sun: {type: directional, direction: [0.72, -0.48, -0.5], color: [1, 0.92, 0.78], intensity: 1}
  ceiling: {type: point, position: [1.6, 2.8, 2], color: [1, 0.96, 0.92], intensity: 3.5}

cameras:
  main: {position: [1.5, 2, 2.75], look_at: [0.2, 0.54, 0.2], fov: 31, frames: [0, 74, 180]}
