description: >
  From left to right: a normal map, metal, emission, a player's colour, and Mod2. A second camera shows the
  normals and shadow volumes, and a third the joint of the hanging sign.
steps: 20
background: [0.13, 0.14, 0.18]
ambient: [0.3, 0.3, 0.35]

entities:
  table: {shape: {box: [7, 0.2, 3]}, position: [0, -0.1, 0], material: {color: [0.75, 0.73, 0.7]}}
  bricks:
    shape: {box: [0.9, 0.9, 0.9]}
    position: [-2.4, 0.45, 0]
    rotation: [0, 30, 0]
    material: {texture: assets/bricks.png, normal_map: assets/bricks_normal.png, roughness: 0.6}
  brass: {shape: {sphere: 0.45}, position: [-1.1, 0.45, 0], material: {color: [0.95, 0.75, 0.35], metallic: 1, roughness: 0.45}}
  ember: {shape: {sphere: 0.45}, position: [0, 0.45, 0], material: {color: [0.1, 0.1, 0.1], emissive_map: assets/ball.png, emissive: [1, 0.6, 0.3]}}
  player: {model: assets/walker.glb, position: [1.1, 0, 0], scale: 0.6, material: {player_color: [0.3, 0.6, 1]}}
  flashed: {model: assets/walker.glb, position: [2.2, 0, 0], scale: 0.6, material: {modulation: [0.75, 0.1, 0.1], mod2: true}}
  sign: {shape: {box: [0.6, 0.4, 0.04]}, position: [0, 1.5, 0], mass: 1, material: {color: [0.4, 0.6, 0.5]}}

joints:
  hook: {type: hinge, body: sign, to: world, anchor: [0, 1.75, 0], axis: [1, 0, 0], limits: [-60, 60]}

timeline:
  - {at: 0, push: {body: sign, impulse: [0, 0, -1.1]}}

expect:
  # A ball is as solid as it looks.
  - {ray: {from: [0, 0.45, 2], direction: [0, 0, -1], hits: ember, distance: [1.548, 1.552]}, at: 0}

lights:
  lamp: {type: point, position: [-1.5, 3.5, 3], intensity: 17}

cameras:
  main: {position: [0, 2, 7], look_at: [0, 0.7, 0], fov: 28, size: [480, 250], frames: [20]}
  volumes: {position: [0.5, 1.8, 3.2], look_at: [-1.5, 0.4, 0], fov: 34, size: [280, 180], debug: [normals, shadow_volumes], frames: [20]}
  joint: {position: [1.3, 1.8, 0.8], look_at: [0, 1.6, 0], fov: 34, size: [180, 180], debug: [joints, colliders], frames: [20]}
