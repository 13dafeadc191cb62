description: >
  A digger is posed bone by bone: it reaches out, scoops up a boulder, and swings round with it.
  A second camera takes its picture, as for an icon.
steps: 120
background: [0.66, 0.81, 0.94]
ambient: [0.46, 0.48, 0.56]

entities:
  ground: {shape: {cylinder: {radius: 7, height: 0.4}}, position: [0, -0.2, 1], casts_shadow: false, material: {color: [0.82, 0.68, 0.48]}}
  digger:
    model: assets/digger.glb
    pose: {boom: {rotation: [-35, 0, 0]}, stick: {rotation: [70, 0, 0]}, bucket: {rotation: [10, 0, 0]}}
    picture_transform: [{rotate: [0, -110, 0]}, {rotate: [18, 0, 0]}, {scale: 0.95}]
  boulder: {shape: {sphere: 0.27}, position: [-0.25, 0.25, 3.1], material: {color: [0.6, 0.6, 0.64]}}
  pine: {model: assets/pine.glb, position: [-4.2, 0, -1.5], scale: 0.7}
  leaning_pine: {model: assets/pine.glb, position: [-4.6, 0, 2.2], mesh_transform: [{scale: 0.55}, {rotate: [12, 0, 0]}]}
  mirrored_bush: {model: assets/bush.glb, position: [-2.6, 0, 4.8], draw_transform: [-800, 0, 0, 0, 0, 800, 0, 0, 0, 0, 800, 0]}

timeline:
  - {at: 0, pose: {entity: digger, over: 40, bones: {boom: {rotation: [-12, 0, 0]}, stick: {rotation: [78, 0, 0]}, bucket: {rotation: [70, 0, 0]}}}}
  - {at: 40, attach: {entity: boulder, to: digger, bone: load}}
  - {at: 45, pose: {entity: digger, over: 50, bones: {boom: {rotation: [-45, 0, 0]}, stick: {rotation: [95, 0, 0]}, bucket: {rotation: [125, 0, 0]}}}}
  - {at: 70, pose: {entity: digger, over: 50, bones: {cab: {rotation: [0, 40, 0]}}}}

lights:
  sun: {type: directional, direction: [-0.5, -0.8, -0.45], color: [1, 0.95, 0.85], intensity: 0.85}

cameras:
  main: {position: [9, 4, 5.5], look_at: [0, 1.2, 1.3], fov: 32, size: [480, 270], frames: [0, 120]}
  icon: {picture: digger, fov: 30, size: [200, 160], samples: 4, frames: [120]}
