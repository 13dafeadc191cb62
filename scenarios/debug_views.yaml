description: >
  All seven debug views of one yard, where a miner walks round a crate towards a trigger while a gate swings open.
steps: 50
background: [0.11, 0.13, 0.19]
ambient: [0.46, 0.48, 0.55]

entities:
  # The colours are dark, so that the lines stand out.
  yard: {shape: {box: [5.4, 0.2, 3.6]}, position: [0, -0.1, 0], casts_shadow: false, material: {color: [0.36, 0.39, 0.44]}}
  crate: {shape: {box: [0.6, 0.6, 0.6]}, position: [-0.2, 0.3, 0.7], rotation: [0, 25, 0], obstacle: box, material: {color: [0.6, 0.44, 0.28]}}
  post: {shape: {cylinder: {radius: 0.08, height: 1.3}}, position: [-0.4, 0.65, -0.8], obstacle: contour, material: &wood {color: [0.48, 0.34, 0.24]}}
  gate: {shape: {box: [1.2, 0.9, 0.06]}, position: [0.32, 0.65, -0.8], mass: 10, material: *wood}
  ball: {shape: {sphere: 0.3}, position: [1.9, 0.3, 0.2], mass: 1, material: {texture: assets/ball.png}}
  goal: {shape: {cylinder: {radius: 0.35, height: 0.1}}, position: [0.9, 0.05, 1.2], collision: trigger, material: {color: [0.45, 0.42, 0.25]}}
  miner:
    model: assets/miner.glb
    position: [-2.2, 0, 0.5]
    rotation: [0, 90, 0]
    character: {controller: kinematic}
    animation: walk
    material: {modulation: [0.7, 0.7, 0.7]}

joints:
  hinge: {type: hinge, body: gate, to: world, anchor: [-0.3, 0.65, -0.8], axis: [0, 1, 0], limits: [-70, 70]}

timeline:
  - {at: 0, walk_to: {character: miner, point: [0.9, 0, 1.2], speed: 1}}
  - {at: 0, push: {body: gate, impulse: [0, 0, 2], point: [0.9, 0.65, -0.8]}}
  - {at: 30, push: {body: ball, impulse: [0, 0, 0.2]}}

expect:
  - {never_touches: [miner, crate]}
  - {value: hinge.angle, reaches: -15}

lights:
  sun: {type: directional, direction: [-0.45, -0.8, -0.4], color: [1, 0.95, 0.85], intensity: 0.8}

cameras:
  physics: &view {position: [0.6, 3.6, 6.2], look_at: [0, 0.3, 0], fov: 32, size: [480, 270], debug: [colliders, obstacles], frames: [50]}
  rig: {<<: *view, position: [0.5, 3.1, 2.7], look_at: [-0.65, 0.7, 0.1], fov: 38, debug: [skeleton, joints], samples: 4}
  normals: {<<: *view, position: [1.6, 1.1, 1.9], look_at: [1.9, 0.32, 0.2], size: [240, 240], debug: normals}
  volumes: {<<: *view, debug: shadow_volumes}
  overdraw: {<<: *view, size: [320, 180], debug: overdraw}
