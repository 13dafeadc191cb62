description: >
  Three tinted panes stand one behind another, so their order shows in the colours where they overlap. Behind them are
  a brick wall with an occlusion map, and a door beside its mirror image.
steps: 0
background: [0.75, 0.8, 0.86]
ambient: [0.6, 0.6, 0.64]

entities:
  floor: {shape: {box: [9, 0.2, 6]}, position: [0, -0.1, 0], casts_shadow: false, material: {color: [0.85, 0.83, 0.8]}}
  wall:
    shape: {box: [2.1, 2.1, 0.2]}
    position: [0, 1.05, -1.6]
    material: {texture: assets/bricks.png, occlusion_map: assets/bricks.png, normal_map: assets/bricks_normal.png}
  door: {model: assets/door.glb, position: [1.1, 0, -1.6]}
  mirrored_door: {model: assets/door.glb, position: [-1.1, 0, -1.6], scale: [-1, 1, 1]}
  yellow: &pane {shape: {quad: [1.3, 1.1]}, position: [-0.55, 0.75, 0], material: {color: [1, 0.85, 0.1, 0.6], transparency: blend}}
  cyan: {<<: *pane, position: [0.5, 0.65, 0.5], material: {color: [0.1, 0.8, 1, 0.6], transparency: blend}}
  magenta: {<<: *pane, position: [0, 1.15, 1], material: {color: [1, 0.15, 0.7, 0.5], transparency: blend}}

lights:
  sun: {type: directional, direction: [-0.6, -0.6, -0.5], color: [1, 0.96, 0.9], intensity: 0.7}

cameras:
  main: {position: [0.4, 1.6, 6], look_at: [0, 0.95, 0], fov: 26, size: [480, 270]}
