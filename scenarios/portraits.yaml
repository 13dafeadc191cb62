description: >
  Three players on plinths, and a miner who holds a pick that holds a flowerpot, until the pot is detached. Red is
  widened by a matrix, green leans by a list of moves, and blue is turned over after lighting.
  A picture zooms in on the miner.
steps: 40
background: [0.55, 0.7, 0.84]
ambient: [0.42, 0.44, 0.52]

entities:
  floor: {shape: {box: [30, 0.2, 14]}, position: [0, -0.1, 0], material: {color: [0.66, 0.6, 0.5]}}
  wall: {shape: {box: [12, 4, 0.3]}, position: [0, 2, -1.1], material: {color: [0.86, 0.88, 0.9]}}

  miner:
    model: assets/miner.glb
    position: [-1.5, 0, 0]
    rotation: [0, -35, 0]
    body: none
    pose: {right_arm: {rotation: [-25, 0, 0]}, right_forearm: {rotation: [-60, 0, 0]}}
    picture_transform: [{rotate: [10, 8, 0]}, {scale: 1.5}, {translate: [0, -0.68, 0]}]
  pick: {model: assets/pick.glb, body: none, attach: {to: miner, bone: right_hand, by: grip}}
  tip: {parent: pick, position: [0, 0.8, 0]}
  # The pot's own place is on the stool, where `detach` puts it back.
  pot: {model: assets/flowerpot.glb, position: [-2.7, 0.47, 0.2], scale: 0.8, body: none, attach: {to: tip}}
  stool: {model: assets/stool.glb, position: [-2.7, 0, 0.2], body: none}

  red_plinth: &plinth {shape: {cylinder: {radius: 0.5, height: 0.2}}, position: [-0.2, 0.1, 0], material: {color: [0.88, 0.86, 0.8]}}
  green_plinth: {<<: *plinth, position: [1.1, 0.1, 0]}
  blue_plinth: {<<: *plinth, position: [2.4, 0.1, 0]}

  red: &player
    parent: red_plinth
    model: assets/walker.glb
    position: [0, 0.1, 0]
    scale: 0.8
    body: none
    material: {player_color: [0.98, 0.36, 0.3]}
    # The rows of a matrix, in thousandths: wider and shorter.
    mesh_transform: [1400, 0, 0, 0, 0, 700, 0, 0, 0, 0, 1400, 0]
  green:
    <<: *player
    parent: green_plinth
    material: {player_color: [0.42, 0.82, 0.4]}
    mesh_transform: [{scale: [0.85, 1.15, 0.85]}, {rotate: [0, 30, 10]}, {translate: [0.1, 0.03, 0]}]
  # Its lit side goes along, so it is lit from below.
  blue:
    parent: blue_plinth
    model: assets/walker.glb
    position: [0, 0.1, 0]
    scale: 0.8
    body: none
    material: {player_color: [0.35, 0.62, 1]}
    draw_transform: [{rotate: [0, 0, 180]}, {translate: [0, 1.8, 0]}]

timeline:
  - {at: 20, detach: pot, play: {entity: miner, animation: wave, fade: 10}}

lights:
  sun: {type: directional, direction: [0.35, -0.6, -0.7], color: [1, 0.95, 0.85], intensity: 0.85}

cameras:
  main: {position: [0, 2, 7], look_at: [-0.1, 1.05, 0], fov: 30, size: [560, 315], samples: 4, frames: [0, 40]}
  portrait: {picture: miner, size: [192, 192], samples: 4, frames: [0]}
