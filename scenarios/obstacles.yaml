description: >
  Six walkers each make for the far side of the same courtyard, whose footprint decides their way. The
  stepping stones are triggers, which prove the way that each took.
steps: 300
ambient: [0.52, 0.55, 0.64]

entities:
  lawn: {shape: {box: [60, 1, 40]}, position: [0, -0.5, 0], material: {color: [0.47, 0.66, 0.33]}}
  oak: &tree {model: assets/oak.glb, position: [-3.8, 0, -6.2], scale: 0.55, body: none}
  pine: {<<: *tree, model: assets/pine.glb, position: [3.7, 0, -6.2]}

  # The back row.
  none: &yard {model: assets/courtyard.glb, position: [-7.4, 0, -3], collision: polygon, obstacle: none}
  scan: {<<: *yard, position: [0, 0, -3], obstacle: scan}
  contour: {<<: *yard, position: [7.4, 0, -3], obstacle: contour}
  # The front row. The default is the contour of what is over 3.05 m wide, and else the box.
  box: {<<: *yard, position: [-7.4, 0, 3], obstacle: box}
  small: {<<: *yard, position: [0, 0, 3], scale: 0.8, obstacle: default}
  large: {<<: *yard, position: [7.4, 0, 3], obstacle: default}

  # Paving shows the footprints that are closed.
  box_paving: &square {parent: box, shape: {box: [3.6, 0.04, 3.6]}, body: none, material: {color: [0.87, 0.75, 0.53]}}
  small_paving: {<<: *square, parent: small}
  contour_paving: &round {<<: *square, parent: contour, shape: {cylinder: {radius: 1.85, height: 0.04}}}
  large_paving: {<<: *round, parent: large}

  # They start a little to the near side, so that the way round that side is the shorter.
  white: &walker
    parent: none
    model: assets/walker.glb
    position: [-2.9, 0, 0.1]
    rotation: [0, 90, 0]
    character: {controller: kinematic}
    material: &white {color: [0.95, 0.95, 0.95]}
  red: {<<: *walker, parent: scan, material: &red {color: [0.98, 0.42, 0.33]}}
  yellow: {<<: *walker, parent: contour, material: &yellow {color: [1, 0.82, 0.3]}}
  blue: {<<: *walker, parent: box, material: &blue {color: [0.35, 0.68, 0.98]}}
  violet: {<<: *walker, parent: small, material: &violet {color: [0.72, 0.52, 0.95]}}
  pink: {<<: *walker, parent: large, material: &pink {color: [1, 0.62, 0.78]}}

  white_stone: &stone
    parent: none
    shape: {cylinder: {radius: 0.22, height: 0.4}}
    position: [-1.2, -0.1, 0.1]
    collision: trigger
    material: *white
  red_stone: {<<: *stone, parent: scan, position: [0, -0.1, 0.7], material: *red}
  yellow_stone: {<<: *stone, parent: contour, position: &cut [-1.6, -0.1, 1.5], material: *yellow}
  blue_stone: {<<: *stone, parent: box, position: &corner [-2.1, -0.1, 2.1], material: *blue}
  violet_stone: {<<: *stone, parent: small, position: *corner, material: *violet}
  pink_stone: {<<: *stone, parent: large, position: *cut, material: *pink}

timeline:
  - {at: 0, walk_to: {character: white, point: [-4.5, 0, -2.9], speed: 2}}
  - {at: 0, walk_to: {character: red, point: [2.9, 0, -2.9], speed: 2}}
  - {at: 0, walk_to: {character: yellow, point: [10.3, 0, -2.9], speed: 2}}
  - {at: 0, walk_to: {character: blue, point: [-4.5, 0, 3.1], speed: 2}}
  - {at: 0, walk_to: {character: violet, point: [2.9, 0, 3.1], speed: 2}}
  - {at: 0, walk_to: {character: pink, point: [10.3, 0, 3.1], speed: 2}}

expect:
  # With no footprint it goes straight through the gateway, and stalls at the screen.
  - {touches: [white, white_stone]}
  - {value: white.x, always: {max: -7.4}}
  # A scan leaves the gateways open, and leads round the screen.
  - {touches: [red, red_stone]}
  - {never_touches: [red, scan]}
  # A contour closes them, but cuts the corners.
  - {touches: [yellow, yellow_stone]}
  - {touches: [pink, pink_stone]}
  - {never_touches: [yellow, contour]}
  # A box does not.
  - {touches: [blue, blue_stone]}
  - {touches: [violet, violet_stone]}
  # All but the first arrive.
  - {value: red.x, reaches: 2.8}
  - {value: yellow.x, reaches: 10.2}
  - {value: blue.x, reaches: -4.6}
  - {value: violet.x, reaches: 2.8}
  - {value: pink.x, reaches: 10.2}
  # The screens that no walker meets are solid too.
  - {ray: {from: [0, 5, -3], direction: [0, -1, 0], hits: scan, distance: [3.698, 3.702]}, at: 0}
  - {ray: {from: [7.4, 5, -3], direction: [0, -1, 0], hits: contour, distance: [3.698, 3.702]}, at: 0}
  - {ray: {from: [-7.4, 5, 3], direction: [0, -1, 0], hits: box, distance: [3.698, 3.702]}, at: 0}
  - {ray: {from: [0, 5, 3], direction: [0, -1, 0], hits: small, distance: [3.958, 3.962]}, at: 0}
  - {ray: {from: [7.4, 5, 3], direction: [0, -1, 0], hits: large, distance: [3.698, 3.702]}, at: 0}

lights:
  sun: {type: directional, direction: [0.5, -0.75, -0.35], color: [1, 0.94, 0.82], intensity: 0.9}

cameras:
  above: {position: [0, 27, 19], look_at: [0, 0.3, -0.4], fov: 23.5, frames: [55, 105, 300]}
