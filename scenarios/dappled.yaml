description: Cut-out reeds and a lily cast the shadows of their outlines, and a ream of 128 sheets casts a whole one.
steps: 0
ambient: [0.35, 0.35, 0.4]

entities:
  ground: {shape: {box: [7, 0.2, 5]}, position: [0, -0.1, 0], material: {color: [0.85, 0.8, 0.7]}, casts_shadow: false}
  reeds: {shape: {quad: [1.4, 1.4]}, position: [-1.5, 0.7, -0.6], material: {texture: assets/reeds.png, transparency: mask, double_sided: true}}
  lily:
    shape: {quad: [1, 1]}
    position: [-0.1, 0.7, -0.3]
    rotation: [-70, 0, 0]
    material: {texture: assets/lily.png, transparency: mask, double_sided: true}
  ream: {model: assets/ream.glb, position: [1.1, 0.7, -0.3]}

lights:
  sun: {type: directional, direction: [0.25, -1, 0.6]}

cameras:
  main: {position: [0, 3.2, 4], look_at: [0, 0.3, 0], fov: 27, size: [400, 220]}
