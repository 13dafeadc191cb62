description: >
  One ball for each further term of a material: car paint, velvet, a film of oil, brushed steel, rough gold and a
  tinted gloss. Below them is one vase in its three variants.
steps: 0
background: [0.3, 0.32, 0.36]
environment: {image: neutral, intensity: 0.7}

entities:
  paint: {shape: &ball {sphere: 0.45}, position: [-2.5, 1.5, 0], material: {color: [0.7, 0.05, 0.05], roughness: 0.6, clearcoat: 1, clearcoat_roughness: 0.2}}
  velvet: {shape: *ball, position: [-1.5, 1.5, 0], material: {color: [0.35, 0.1, 0.5], sheen_color: [1, 0.8, 1], sheen_roughness: 0.5}}
  oil: {shape: *ball, position: [-0.5, 1.5, 0], material: {color: [0.5, 0.5, 0.5], metallic: 1, roughness: 0.2, iridescence: 1, iridescence_ior: 1.6}}
  steel: {shape: *ball, position: [0.5, 1.5, 0], material: {color: [0.8, 0.8, 0.85], metallic: 1, roughness: 0.25, anisotropy: 0.8}}
  gold: {shape: *ball, position: [1.5, 1.5, 0], material: {color: [1, 0.85, 0.5], metallic: 1, roughness: 0.6}}
  gem: {shape: *ball, position: [2.5, 1.5, 0], material: {color: [0.1, 0.1, 0.1], roughness: 0.2, ior: 2.4, specular: 0.7, specular_color: [0.3, 1, 0.7]}}
  clay: {model: assets/vase.glb, position: [-1, 0, 0]}
  glazed: {model: assets/vase.glb, variant: glazed}
  brass: {model: assets/vase.glb, variant: brass, position: [1, 0, 0]}

lights:
  key: {type: directional, direction: [0.5, -0.4, -0.75], intensity: 0.6, shadows: false}

cameras:
  main: {position: [0, 1.6, 12], look_at: [0, 1, 0], fov: 11, size: [540, 200], tone_mapping: neutral}
