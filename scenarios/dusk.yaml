description: Chrome, gold and chalk in the light of an HDR sky alone, through a camera with an exposure.
steps: 0
environment: {image: assets/dusk.hdr, rotation: 20, visible: true}

entities:
  chrome: {shape: &ball {sphere: 0.5}, position: [-1.15, 0, 0], material: {color: [0.95, 0.95, 0.95], metallic: 1, roughness: 0}}
  gold: {shape: *ball, material: {color: [1, 0.85, 0.5], metallic: 1, roughness: 0.35}}
  chalk: {shape: *ball, position: [1.15, 0, 0], material: {color: [0.9, 0.9, 0.9]}}

cameras:
  main: {position: [0, 0, 4], look_at: [0, 0.15, 0], fov: 27, size: [400, 200], samples: 4, exposure: 0.8, tone_mapping: neutral}
