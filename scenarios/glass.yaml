description: >
  Glass before a brick wall: a solid ball, a frosted one, a tinted block that stands in water and a prism that parts
  colours. A blended pane is behind them and another before them, and a post shades the frosted ball.
steps: 0
environment: {image: neutral, intensity: 0.7}

entities:
  floor: {shape: {box: [8, 0.2, 4]}, position: [0, -0.1, 0], material: {color: [0.75, 0.73, 0.7]}}
  wall: {shape: {quad: [8, 3]}, position: [0, 1.5, -1.2], material: {texture: assets/bricks.png, sampling: {scale: [4, 1.5]}}}
  post: {shape: {cylinder: {radius: 0.07, height: 2}}, position: [0.15, 1, 0.75], material: {color: [0.3, 0.3, 0.35]}}
  ball:
    shape: {sphere: 0.5}
    position: [-1.75, 0.5, 0]
    material: {color: [1, 1, 1], roughness: 0, transmission: 1, thickness: 1}
  frosted:
    shape: {sphere: 0.5}
    position: [-0.55, 0.5, 0]
    material: {color: [1, 1, 1], roughness: 0.4, transmission: 0.7}
  block:
    shape: {box: [0.6, 1, 0.6]}
    position: [0.75, 0.5, 0]
    rotation: [0, 25, 0]
    material: {color: [1, 1, 1], roughness: 0, transmission: 1, thickness: 0.6, attenuation_color: [0.4, 0.85, 0.6], attenuation_distance: 1}
  prism:
    shape: {cylinder: {radius: 0.35, height: 1.1}}
    position: [1.85, 0.55, 0]
    material: {color: [1, 1, 1], roughness: 0, transmission: 1, thickness: 0.7, ior: 1.9, dispersion: 4}
  pool: {shape: {quad: [1.2, 1.6]}, position: [0.75, 0.06, 0], rotation: [-90, 0, 0], material: {color: [0.2, 0.5, 0.9, 0.5], transparency: water}}
  far_pane: {shape: {quad: [4.6, 0.25]}, position: [0, 0.6, -0.9], material: {color: [1, 0.85, 0.1, 0.7], transparency: blend}}
  near_pane: {shape: {quad: [1.6, 0.16]}, position: [-1.1, 0.45, 0.9], material: {color: [0.1, 0.4, 1, 0.5], transparency: blend}}

lights:
  sun: {type: directional, direction: [-0.6, -0.6, -0.75], intensity: 0.7}

cameras:
  main: {position: [0, 1.4, 6], look_at: [0, 0.55, 0], fov: 22, size: [520, 220], tone_mapping: neutral}
