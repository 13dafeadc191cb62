description: >
  Each controller takes two courses: red is rolling and blue is kinematic. At the back they climb stairs,
  ride a ferry, jump on to a ledge that is too high to step on, and push crates along it. In front they walk
  up a ramp of 22°, and are stopped by one of 56°.
steps: 500
background: [0.7, 0.84, 0.95]
ambient: [0.52, 0.55, 0.64]

entities:
  water: {shape: {box: [90, 1, 40]}, position: [0, -0.9, 0], body: none, material: {color: [0.25, 0.62, 0.7]}}
  shore: {shape: {box: [120, 1, 60]}, position: [0, -0.52, -33.5], material: {color: [0.47, 0.66, 0.33]}}
  cottage: {model: assets/cottage.glb, position: [-3, 0, -6.8], scale: 0.9, body: none}
  oak: {model: assets/oak.glb, position: [2.8, 0, -5.5], scale: 0.8, body: none}
  pine: {model: assets/pine.glb, position: [9, 0, -5], scale: 0.75, body: none}
  bush: {model: assets/bush.glb, position: [0.4, 0, -4.8], body: none}
  quay: {shape: {box: [6, 1, 11.4]}, position: [-4, -0.5, 0.7], material: {color: [0.74, 0.7, 0.64]}}

  stairs: {model: assets/steps.glb, position: [-4.5, 0, 0], scale: [1, 1, 2.4], collision: polygon}
  landing: {shape: {box: [1.4, 1.2, 2.4]}, position: [-1.7, 0.6, 0], material: &stone {color: [0.95, 0.88, 0.75]}}
  ferry: {shape: {box: [1.4, 0.2, 2.4]}, position: [-0.28, 1.1, 0], body: kinematic, material: &yellow {color: [1, 0.76, 0.25]}}
  ferry_post: {parent: ferry, shape: {cylinder: {radius: 0.2, height: 1.4}}, position: [0, -0.7, 0], material: *stone}
  ferry_float: {parent: ferry, shape: {box: [1.3, 0.4, 2.2]}, position: [0, -1.45, 0], material: *yellow}
  pier: {shape: {box: [3.6, 2, 2.4]}, position: [4.24, 0.2, 0], material: *stone}
  # 0.45 m, where a walker steps up 0.3 m.
  ledge: {shape: {box: [2.4, 0.45, 2.4]}, position: [4.84, 1.425, 0], material: &barrier {color: [0.8, 0.42, 0.32]}}
  red_crate: &crate {model: assets/cargo.glb, position: [4.9, 1.65, -0.6], collision: box, mass: 8}
  blue_crate: {<<: *crate, position: [4.9, 1.65, 0.6]}

  # A wedge's scale is its run, rise and width.
  ramp: {model: assets/wedge.glb, position: [-3.5, 0, 4.6], scale: [2, 0.8, 2.4], collision: hull}
  deck: {shape: {box: [4.5, 1.6, 2.4]}, position: [0.75, 0, 4.6], material: *stone}
  steep_ramp: {model: assets/wedge.glb, position: [2.2, 0.8, 4.6], scale: [0.8, 1.2, 2.4], collision: hull, material: *barrier}

  red: &red
    model: assets/walker.glb
    position: [-5.8, 0, -0.6]
    rotation: [0, 90, 0]
    character: {controller: rolling}
    material: {color: [0.98, 0.42, 0.33]}
  blue: &blue
    <<: *red
    position: [-5.8, 0, 0.6]
    character: {controller: kinematic}
    material: {color: [0.35, 0.68, 0.98]}
  front_red: {<<: *red, position: [-5.8, 0, 4]}
  front_blue: {<<: *blue, position: [-5.8, 0, 5.2]}

timeline:
  - {at: 10, push: {body: red_crate, impulse: [0, 0, 4]}}
  - {at: 0, walk: {character: front_red, forward: 2}}
  - {at: 0, walk: {character: front_blue, forward: 2}}
  - {at: 0, walk_to: {character: red, point: [-0.3, 0, -0.6], speed: 2}}
  - {at: 0, walk_to: {character: blue, point: [-0.3, 0, 0.6], speed: 2}}
  - {at: 200, set: {body: ferry, velocity: [1.5, 0, 0]}}
  - {at: 280, set: {body: ferry, velocity: [0, 0, 0]}}
  - {at: 290, walk: {character: red, forward: 1.5}}
  - {at: 290, walk: {character: blue, forward: 1.5}}
  - {at: 400, jump: red}
  - {at: 400, jump: blue}
  - {at: 475, stop: red}
  - {at: 475, stop: blue}

expect:
  - {value: red.y, at: 200, between: &upstairs [1.18, 1.22]}
  - {value: blue.y, at: 200, between: *upstairs}
  # The ferry carries them 2 m, give or take a skid.
  - {value: red.x, at: 290, between: &across [1.5, 1.9]}
  - {value: blue.x, at: 290, between: *across}
  # The ledge stops them until they jump.
  - {touches: [red, ledge], by: 400}
  - {touches: [blue, ledge], by: 400}
  - {value: red.y, at: 400, between: *upstairs}
  - {value: blue.y, at: 400, between: *upstairs}
  - {value: red.y, at: 500, between: &on_the_ledge [1.63, 1.67]}
  - {value: blue.y, at: 500, between: *on_the_ledge}
  - {value: red_crate.x, reaches: 5.3}
  - {value: blue_crate.x, reaches: 5.3}
  # They reach the foot of the steep ramp, and get no higher than a step above the deck.
  - {value: front_red.x, reaches: 2}
  - {value: front_blue.x, reaches: 2}
  - {value: front_red.y, always: &below_the_slope {max: 1.1}}
  - {value: front_blue.y, always: *below_the_slope}
  - {max_penetration: 0.01}

lights:
  sun: {type: directional, direction: [0.55, -0.7, -0.45], color: [1, 0.94, 0.82], intensity: 0.85}

cameras:
  main: {position: [-5.5, 8, 17], look_at: [-0.3, 1.3, 1.5], fov: 29, frames: [80, 245, 418]}
