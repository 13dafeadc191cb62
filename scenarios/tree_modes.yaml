description: >
  One pine under four tree modes. Each walker heads just to the right of a trunk, and is turned aside
  by an unseen cylinder that is as thick as one part of the tree.
steps: 240
background: [0.66, 0.82, 0.95]
ambient: [0.52, 0.54, 0.62]

entities:
  lawn: {shape: {box: [80, 1, 40]}, position: [0, -0.5, 0], material: {color: [0.53, 0.69, 0.32]}}
  hills:
    shape: {terrain: {size: [64, 64], image: assets/valley_height.png, height: 10}}
    position: [0, -4.5, -30]
    material: {texture: assets/valley_color.png}
    body: none
  woods: {parent: hills, model: assets/valley_woods.glb, body: none, material: {color: [0.5, 0.7, 0.7]}} # Haze.

  # From left to right: the boughs just under the middle, the whole lower half, the roots, and the bare trunk.
  boughs: {model: &pine assets/pine.glb, position: [-6.6, 0, 0], collision: {tree: 52}}
  lower_half: {model: *pine, position: [-2.2, 0, 0], collision: {tree: 51}}
  roots: {model: *pine, position: [2, 0, 0], collision: 59}
  trunk: {model: *pine, position: [6, 0, 0], collision: 57}

  # The discs show the two cylinders that are wider than the roots.
  boughs_disc: &disc
    parent: boughs
    shape: {cylinder: {radius: 1, height: 0.02}}
    scale: [1.3, 1, 1.3]
    body: none
    material: {color: [0.93, 0.8, 0.55]}
  lower_half_disc: {<<: *disc, parent: lower_half, scale: [0.7, 1, 0.7]}

  red: &walker
    parent: boughs
    model: assets/walker.glb
    position: [0.4, 0, -2.5]
    character: {controller: kinematic}
    material: {color: [0.98, 0.42, 0.33]}
  yellow: {<<: *walker, parent: lower_half, material: {color: [1, 0.82, 0.3]}}
  blue: {<<: *walker, parent: roots, material: {color: [0.35, 0.68, 0.98]}}
  white: {<<: *walker, parent: trunk, material: {color: [0.95, 0.95, 0.95]}}

timeline:
  - {at: 0, walk: {character: red, forward: 1.5}}
  - {at: 0, walk: {character: yellow, forward: 1.5}}
  - {at: 0, walk: {character: blue, forward: 1.5}}
  - {at: 0, walk: {character: white, forward: 1.5}}

expect:
  # Each ends to the right of its tree by the cylinder's radius and its own 0.3 m, within 5 cm.
  - {value: red.x, at: 240, between: [-5.05, -4.95]} # 1.3 m
  - {value: yellow.x, at: 240, between: [-1.25, -1.15]} # 0.7 m, the mean of six rings
  - {value: blue.x, at: 240, between: [2.75, 2.85]} # 0.5 m
  - {value: white.x, at: 240, between: [6.5, 6.6]} # 0.25 m
  - {max_penetration: 0.01}

lights:
  sun: {type: directional, direction: [-0.45, -0.45, -0.75], color: [1, 0.94, 0.82], intensity: 1.1}

cameras:
  main: {position: [0, 5, 24], look_at: [0, 2.8, 0], fov: 23, frames: [135, 240]}
