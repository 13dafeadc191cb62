description: >
  An FBX windmill, made in centimetres with Z up, turns four instanced sails about a pivot and flies a skinned flag.
  It brings its own lantern and camera, and a ball bounces off its collider.
steps: 80
background: [0.55, 0.72, 0.9]
ambient: [0.5, 0.53, 0.6]

entities:
  meadow: {shape: {cylinder: {radius: 4.2, height: 0.3}}, position: [0, -0.15, 0], friction: 0.02, material: {color: [0.42, 0.6, 0.28]}}
  mill: {model: assets/fbx/windmill.fbx, animation: breeze}
  ball:
    shape: {sphere: 0.3}
    position: [3.6, 1.2, 0]
    mass: 1
    restitution: 0.9
    friction: 0.02
    material: {texture: assets/ball.png}

timeline:
  - {at: 0, push: {body: ball, impulse: [-4, 2, 0]}}

lights:
  sun: {type: directional, direction: [0.35, -0.7, -0.6], color: [1, 0.96, 0.88], intensity: 0.8}

cameras:
  main: {from: mill_view, size: [360, 300], samples: 4, frames: [30, 80]}

expect:
  - {value: ball.x, always: {min: 1.48}}
  - {value: ball.x, reaches: 1.55}
