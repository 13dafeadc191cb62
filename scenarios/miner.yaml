description: >
  A skinned miner walks along a wall with a pick in one hand and a lamp on the helmet, then stops, turns and waves.
steps: 150
background: [0.16, 0.2, 0.33]
ambient: [0.3, 0.32, 0.42]

entities:
  ground: {shape: {box: [30, 0.2, 14]}, position: [0, -0.1, 0], casts_shadow: false, material: {color: [0.62, 0.55, 0.45]}}
  wall:
    shape: {box: [12, 2.4, 0.3]}
    position: [0, 1.2, -1.3]
    material: {texture: assets/bricks.png, normal_map: assets/bricks_normal.png, sampling: {scale: [10, 2]}}
  miner:
    model: assets/miner.glb
    position: [-1.8, 0, 0]
    rotation: [0, 90, 0]
    character: {controller: kinematic}
    animation: walk
  pick: {model: assets/pick.glb, attach: {to: miner, bone: right_hand, by: grip}}

  brazier: {shape: {cylinder: {radius: 0.22, height: 0.5}}, position: [2, 0.25, -0.5], material: {color: [0.3, 0.28, 0.28]}}
  flames:
    parent: brazier
    position: [0, 0.3, 0]
    sound: crackle.ogg
    material: {transparency: additive}
    particles:
      {seed: 3, rate: 60, life: 0.8, warm_up: 1, radius: 0.13, variation: 0.4, size: [0.38, 0.08], color: [1, 0.6, 0.2, 0.7], end_color: [1, 0.2, 0.05, 0.2]}

timeline:
  - {at: 0, walk: {character: miner, forward: 1.4}}
  - {at: 100, stop: miner, turn: {character: miner, by: -80, over: 25}, play: {entity: miner, animation: wave, fade: 20}}
  - {at: 120, pose: {entity: miner, bones: {head: {rotation: [0, 0, -12]}}, over: 20}}

expect:
  # A shot would hit the miner and the brazier.
  - {ray: {from: [-1.8, 1, 2], direction: [0, 0, -1], hits: miner, distance: [1.798, 1.802]}, at: 0}
  - {ray: {from: [2, 1.5, -0.5], direction: [0, -1, 0], hits: brazier, distance: [0.998, 1.002]}, at: 0}

lights:
  moon: {type: directional, direction: [0.6, -0.6, -0.55], color: [0.85, 0.9, 1], intensity: 0.55}
  fire: {type: point, parent: flames, position: [0, 0.35, 0], color: [1, 0.6, 0.3], intensity: 1.2}
  helmet: {type: spot, parent: miner, bone: head, position: [0, 0.24, 0.22], direction: [0, -0.7, 1], angle: 40, intensity: 3}

cameras:
  main: {position: [-0.6, 1.6, 5.2], look_at: [0.2, 0.95, 0], fov: 34, size: [480, 270], samples: 4, frames: [45, 150]}
  bones: {position: [-0.3, 1.2, 3.4], look_at: [-0.8, 0.9, 0], fov: 36, size: [240, 270], debug: [skeleton, colliders], frames: [45]}
