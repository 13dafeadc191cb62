description: >
  GameGuru entities, set up by their .fpe files alone. A barrel rolls into a stack of crates, and a walker
  finds the way round a fir and through the gate. The models are text, binary and compressed .x files.
steps: 300
background: [0.7, 0.84, 0.95]
ambient: [0.48, 0.52, 0.62]

entities:
  lawn: {shape: {box: [60, 1, 40]}, position: [0, -0.5, 0], material: {color: [0.5, 0.66, 0.36]}}
  path: {shape: {box: [1.5, 0.01, 16]}, position: [0, 0, 0], body: none, material: {color: [0.8, 0.72, 0.56]}}
  gate: {model: assets/gameguru/gate.fpe, position: [0, 0, -1]}
  fir: {model: assets/gameguru/fir.fpe, position: [-2.4, 0, -3]}
  young_fir: {model: assets/gameguru/fir.fpe, position: [4.6, 0, -4], scale: 0.8}
  banner: {model: assets/gameguru/banner.fpe, position: [2, 0, -1.8], animation: {clip: anim1}}

  barrel: {model: assets/gameguru/barrel.fpe, position: [-1.2, 0.331, 2.4], velocity: [7, 0, 0]}
  left_crate: {model: assets/gameguru/crate.fpe, position: [2, 0, 1.6]}
  right_crate: {model: assets/gameguru/crate.fpe, position: [2.05, 0, 2.3], rotation: [0, 5, 0]}
  top_crate: {model: assets/gameguru/crate.fpe, position: [2, 0.641, 1.95], rotation: [0, 20, 0]}

  walker: {model: assets/walker.glb, position: [-3.3, 0, -4.4], character: {}, material: {color: [0.35, 0.68, 0.98]}}

timeline:
  - {at: 0, walk_to: {character: walker, point: [-1.2, 0, 2], speed: 2.2}}

expect:
  - {touches: [barrel, left_crate]}
  - {never_touches: [walker, gate]}
  - {never_touches: [walker, fir]}
  # The way through the gate is 1.5 m wide, about X = 0.
  - {value: walker.x, reaches: -0.45}
  - {value: walker.z, at: 300, between: [1.9, 2.1]}
  # It rolls on a cylinder 13 inches in radius.
  - {value: barrel.y, at: 20, between: [0.327, 0.333]}
  # What the walker goes round is solid too.
  - {ray: {from: [-2.4, 1, -2], direction: [0, 0, -1], hits: fir, distance: [0.754, 0.758]}, at: 0}
  - {ray: {from: [4.6, 1, -3], direction: [0, 0, -1], hits: young_fir, distance: [0.803, 0.807]}, at: 0}
  - {ray: {from: [0, 9, -1], direction: [0, -1, 0], hits: gate, distance: [6.255, 6.259]}, at: 0}
  - {ray: {from: [2, 1, -1.5], direction: [0, 0, -1], hits: banner, distance: [0.109, 0.113]}, at: 0}

lights:
  sun: {type: directional, direction: [0.55, -0.6, -0.55], color: [1, 0.92, 0.76], intensity: 1.15}

cameras:
  main: {position: [-1.5, 3, 11], look_at: [0.4, 1.7, 0], fov: 35, frames: [0, 150]}
