description: >
  Three miners: one walks, one waves by a clip from another file, and between them one steps sideways with half of each.
steps: 40
background: [0.62, 0.76, 0.9]
ambient: [0.48, 0.5, 0.56]

entities:
  floor: {shape: {box: [30, 0.2, 14]}, position: [0, -0.1, 0], material: {color: [0.66, 0.6, 0.5]}}
  walking: {model: &miner assets/miner.glb, position: [-1.5, 0, 0], body: none, animation: walk}
  # The other file's clips are numbered after the model's own two.
  waving: {model: *miner, position: [1.5, 0, 0], body: none, clips: [*miner], animation: {clip: 3}}
  both:
    model: *miner
    position: [0.4, 0, 0]
    character: {controller: rolling}
    animation: [{clip: walk, weight: 0.5}, {clip: wave, weight: 0.5}]

timeline:
  - {at: 0, walk: {character: both, right: 0.8}}

expect:
  # It faces +Z, so its right is -X.
  - {value: both.vx, from: 20, always: [-0.85, -0.75]}
  - {value: both.heading, always: [-0.1, 0.1]}
  # A shot would hit its capsule.
  - {ray: {from: [0.4, 1, 2], direction: [0, 0, -1], hits: both, distance: [1.798, 1.802]}, at: 0}

lights:
  sun: {type: directional, direction: [0.35, -0.7, -0.6], color: [1, 0.95, 0.85], intensity: 0.85}

cameras:
  main: {position: [1, 1.8, 6], look_at: [0, 0.9, 0], fov: 27, size: [400, 225], frames: [40]}
