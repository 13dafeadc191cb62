description: >
  A wagon's own markers give it smoke, a sound, flowers and a halo that swings with its lantern.
steps: 120
background: [0.1, 0.12, 0.22]
ambient: [0.27, 0.28, 0.4]

templates:
  halo: {scale: 1.1, material: {texture: assets/halo.png, color: [1, 0.75, 0.4], unlit: true, transparency: additive}}
  smoke:
    particles:
      {seed: 5, rate: 25, life: 2, warm_up: 2, velocity: [0, 0.5, 0], acceleration: [-0.4, 0, 0], variation: 0.3, size: [0.12, 0.7], color: [0.75, 0.75, 0.8, 0.4]}
  potted_plant: {model: assets/flowerpot.glb, body: none}

entities:
  street: {shape: {box: [30, 0.2, 14]}, position: [0, -0.1, 0], material: {color: [0.5, 0.48, 0.47]}}
  wall:
    shape: {box: [14, 2.1, 0.3]}
    position: [0, 1.05, -1.5]
    material: {texture: assets/bricks.png, normal_map: assets/bricks_normal.png, sampling: {scale: [12, 2]}}
  wagon: {model: assets/wagon.glb, position: [-0.9, 0, 0], body: kinematic, velocity: [0.6, 0, 0]}
  reeds:
    shape: {quad: [0.9, 1]}
    position: [2.6, 0.5, -0.9]
    body: none
    billboard: axis
    material: {texture: assets/reeds.png, transparency: mask}

timeline:
  - {at: 60, pose: {entity: wagon, bones: {lantern: {rotation: [0, 0, 30]}}, over: 60}}

expect:
  - {value: wagon_stove.x, at: 120, between: [-0.21, -0.19]}

lights:
  moon: {type: directional, direction: [0.5, -0.7, -0.5], color: [0.8, 0.86, 1], intensity: 0.4}
  lantern: {type: point, parent: wagon_glow, position: [0, 0, 0], color: [1, 0.75, 0.45], intensity: 1.3, shadows: false}

cameras:
  main: {position: [1.6, 1.8, 5.6], look_at: [0, 1.3, 0], fov: 36, size: [480, 270], frames: [0, 120]}
