description: >
  A shadow play. A miner and his mirror image wave between two paper screens, under the moon, an amber lamp and a
  blue spot. The shadow in front of them is of an oak that is out of view. The second camera stands in that shadow.
steps: 20
background: [0.12, 0.15, 0.27]
ambient: [0.17, 0.18, 0.27]

entities:
  ground: {shape: {box: [60, 0.2, 40]}, position: [0, -0.1, 0], material: {color: [0.74, 0.7, 0.64]}}
  wall: {shape: {box: [14, 3.4, 0.3]}, position: [0, 1.7, -1.9], material: {color: [0.93, 0.9, 0.85]}}
  oak: {model: assets/oak.glb, position: [-6, 0, 5.8], body: none}

  # Skinned casters. The negative scale turns the second one's triangles inside out, and he waves the other hand.
  miner: &miner {model: assets/miner.glb, position: [-1.1, 0, 0], body: none, animation: walk}
  mirrored: {<<: *miner, position: [1.1, 0, 0], scale: [-1, 1, 1]}

  # Open meshes. The red one has one side, and the green one shows its back.
  screen: &screen
    shape: {quad: [0.8, 0.8]}
    position: [-2.8, 1.2, 0]
    rotation: [0, 0, 45]
    material: {color: [0.92, 0.4, 0.33]}
  two_sided_screen:
    <<: *screen
    position: [2.8, 1.2, 0]
    rotation: [0, 180, 45]
    material: {color: [0.4, 0.78, 0.58], double_sided: true}
  left_post: &post {shape: {cylinder: {radius: 0.025, height: 0.66}}, position: [-2.8, 0.33, 0], material: {color: [0.4, 0.28, 0.2]}}
  right_post: {<<: *post, position: [2.8, 0.33, 0]}

timeline:
  - {at: 0, play: {entity: miner, animation: wave, fade: 10}}
  - {at: 0, play: {entity: mirrored, animation: wave, fade: 10}}

lights:
  moon: {type: directional, direction: [0.65, -0.62, -0.5], color: [0.85, 0.9, 1], intensity: 0.4}
  amber: {type: point, position: [-2, 1.7, 6.5], color: [1, 0.66, 0.32], intensity: 27}
  blue: {type: spot, position: [2.4, 1.5, 6], direction: [-0.31, -0.03, -1], angle: 52, color: [0.35, 0.62, 1], intensity: 27}

cameras:
  main: {position: [0, 2.7, 8.2], look_at: [0, 0.95, 0], fov: 32, size: [560, 315], samples: 4, frames: [0, 20]}
  # The oak's crown hides the moon from here.
  inside: {position: [-2.8, 0.7, 3.5], look_at: [-0.75, 1, 0], fov: 52, size: [480, 270], frames: [20]}
