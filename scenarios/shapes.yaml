description: Every built-in shape is dropped under the default lights, and a hammer made of two of them tumbles.
steps: 120
background: [0.2, 0.23, 0.28]
ambient: [0.3, 0.3, 0.33]

entities:
  floor: {shape: {cylinder: {radius: 3.2, height: 0.2}}, position: [0, -0.1, 0]}
  poster:
    shape: {quad: [1.8, 0.9]}
    position: [0, 0.75, -1.6]
    material: {texture: assets/ball.png, unlit: true}
  crate:
    shape: {box: [0.6, 0.6, 0.6]}
    position: [-1.8, 1, 0]
    rotation: [20, 30, 10]
    mass: 10
    material: {color: [0.85, 0.55, 0.25]}
  ball:
    shape: {sphere: 0.35}
    position: [-0.7, 1.3, 0.6]
    mass: 2
    restitution: 1
    material: {color: [0.95, 0.8, 0.4], metallic: 1, roughness: 0.45}
  pill:
    shape: {capsule: {radius: 0.22, height: 1}}
    position: [0.3, 1, 0]
    rotation: [0, 0, -25]
    mass: 3
    material: {color: [0.3, 0.65, 0.45], roughness: 0.3}

  # A child with no body of its own is a part of its parent's.
  hammer:
    shape: {cylinder: {radius: 0.05, height: 0.9}}
    position: [1.6, 1, 0.7]
    spin: [0, 0, 120]
    mass: 4
    material: {color: [0.6, 0.4, 0.25]}
  head:
    parent: hammer
    shape: {box: [0.45, 0.2, 0.2]}
    position: [0, 0.5, 0]
    material: {color: [0.35, 0.5, 0.85], roughness: 0.5}

cameras:
  main: {position: [-1.2, 2.4, 5], look_at: [0, 0.45, 0], fov: 36, size: [400, 225], frames: [0, 120]}
