description: >
  All eight transparency modes. Over the pond, the same leaf stands in modes 0 to 7 from left to right. The water (5)
  has glass balls (3) under and over it, the reeds (1) are billboards, and the sky (7) is drawn before all else.
steps: 1
ambient: [0.55, 0.57, 0.62]

entities:
  sky: {shape: {sphere: 60}, body: none, material: {color: [0.7, 0.85, 0.96], unlit: true, double_sided: true, transparency: early}}
  bank:
    shape:
      terrain:
        size: [16, 12]
        heights:
          - [0.9, 1.1, 0.8, 0.7, 0.9, 1.2, 1, 0.8, 1]
          - [0.5, 0.4, 0.3, 0.3, 0.25, 0.3, 0.4, 0.4, 0.6]
          - [0.4, 0.3, -0.1, -0.5, -0.6, -0.5, -0.2, 0.3, 0.4]
          - [0.4, 0.2, -0.5, -0.9, -1, -0.9, -0.5, 0.2, 0.4]
          - [0.4, 0.3, -0.1, -0.6, -0.7, -0.5, 0.1, 0.3, 0.4]
          - [0.4, 0.3, 0.3, 0.2, 0.15, 0.2, 0.3, 0.3, 0.4]
          - [0.4, 0.4, 0.4, 0.3, 0.3, 0.3, 0.4, 0.4, 0.4]
    material: {color: [0.6, 0.68, 0.4]}
  water:
    shape: {quad: [13, 9]}
    rotation: [-90, 0, 0]
    material: {color: [0.1, 0.55, 0.9, 0.62], roughness: 0.3, transparency: water}
  sunken_ball: {shape: {sphere: 0.35}, position: [-1, -0.42, 1.2], material: {color: [1, 0.35, 0.15, 0.8], transparency: 3}}
  floating_ball: {shape: {sphere: 0.35}, position: [1, 0.2, 1.6], material: {color: [1, 0.8, 0.3, 0.6], roughness: 0.3, transparency: 3}}
  oak: {model: assets/oak.glb, position: [-5.2, 0.3, -3.6], scale: 0.7}
  pine: {model: assets/pine.glb, position: [5, 0.3, -3.8], scale: 0.7}

  reeds: &reeds
    shape: {quad: [1.1, 1.4]}
    position: [-3.4, 0.55, 1.8]
    billboard: axis
    material: {texture: assets/reeds.png, transparency: mask, sampling: {wrap: clamp}}
  more_reeds: {<<: *reeds, position: [3.2, 0.6, 1.6]}
  far_reeds: {<<: *reeds, position: [3.9, 0.55, 0.9], scale: 0.8}

  leaves: {position: [0, 1.15, -1.6]}
  leaf_0: &leaf {parent: leaves, shape: {quad: [0.85, 0.85]}, position: [-3.15, 0, 0], material: &lily {texture: assets/lily.png}}
  leaf_1: {<<: *leaf, position: [-2.25, 0, 0], material: {<<: *lily, transparency: 1}}
  leaf_2: {<<: *leaf, position: [-1.35, 0, 0], material: {<<: *lily, transparency: 2}}
  leaf_3: {<<: *leaf, position: [-0.45, 0, 0], material: {<<: *lily, transparency: 3}}
  leaf_4: {<<: *leaf, position: [0.45, 0, 0], material: {<<: *lily, transparency: 4}}
  leaf_5: {<<: *leaf, position: [1.35, 0, 0], material: {<<: *lily, transparency: 5}}
  leaf_6: {<<: *leaf, position: [2.25, 0, 0], material: {<<: *lily, transparency: 6}}
  leaf_7: {<<: *leaf, position: [3.15, 0, 0], material: {<<: *lily, transparency: 7}}

timeline:
  - {at: 0, set_material: {entity: floating_ball, material: {modulation: [1, 0.5, 1]}}}

lights:
  sun: {type: directional, direction: [-0.4, -0.8, -0.6], color: [1, 0.96, 0.86], intensity: 0.75}

cameras:
  main: {position: [0, 3.6, 8], look_at: [0, 0.5, 0], fov: 34, size: [560, 315], frames: [1]}
  overdraw: {position: [0, 3.6, 8], look_at: [0, 0.5, 0], fov: 34, size: [280, 158], debug: overdraw, frames: [1]}
