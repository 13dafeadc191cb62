description: >
  Six copies of one gate each stop a ball somewhere else. In front, a bush keeps a walker away while a
  ball rolls through it and over a trigger, and a table drops over a crate without touching it.
steps: 240
background: [0.66, 0.82, 0.95]
ambient: [0.5, 0.52, 0.6]

entities:
  lawn: {shape: {box: [60, 1, 22]}, position: [0, -0.5, 2], material: {color: [0.47, 0.66, 0.33]}}
  terrace: {shape: {box: [16, 0.02, 2.4]}, position: [0, 0, 0], body: none, material: {color: [0.85, 0.76, 0.6]}}
  hedge: {shape: {box: [30, 4.6, 1]}, position: [0, 2.3, -3.6], material: {color: [0.2, 0.42, 0.33]}}
  woods: {model: assets/valley_woods.glb, position: [-1, -2.4, -13], body: none, casts_shadow: false}

  # From left to right. The gate's limbs are the arch, number 0, and the moon.
  box: {model: &gate assets/moon_gate.glb, position: [-6.2, 0, 0], collision: box}
  polygon: {model: *gate, position: [-4, 0, 0], collision: polygon}
  limb_box: {model: *gate, position: [-1.8, 0, 0], collision: {limb_box: arch}}
  limb_polygon: {model: *gate, position: [0.4, 0, 0], collision: 2000}
  none: {model: *gate, position: [2.6, 0, 0], collision: none}
  hull: {model: *gate, position: [4.8, 0, 0], collision: hull}

  box_ball: &ball
    parent: box
    shape: {sphere: 0.25}
    position: [0, 4.4, 0]
    spin: [0, 180, 0]
    mass: 1
    damping: {angular: 6}
    material: {color: [0.88, 0.22, 0.18], roughness: 0.35}
  polygon_ball: {<<: *ball, parent: polygon}
  limb_box_ball: {<<: *ball, parent: limb_box}
  limb_polygon_ball: {<<: *ball, parent: limb_polygon}
  none_ball: {<<: *ball, parent: none}
  hull_ball: {<<: *ball, parent: hull}

  # The bed shows how far the bush repels: 40 inches.
  bush: {model: assets/bush.glb, position: [-2.2, 0, 4.6], collision: repel}
  bed: {parent: bush, shape: {cylinder: {radius: 1.016, height: 0.02}}, body: none, material: {color: [0.5, 0.36, 0.26]}}
  walker:
    model: assets/walker.glb
    position: [-5.2, 0, 4.6]
    rotation: [0, 90, 0]
    character: {controller: kinematic}
    material: {color: [0.35, 0.68, 0.98]}
  beach_ball:
    shape: {sphere: 0.3}
    position: [-4.1, 0.3, 4.8]
    velocity: [1.2, 0, 0]
    spin: [0, 0, -229] # Rolling, not skidding.
    mass: 1
    material: {texture: assets/ball.png, roughness: 0.35}
  pad:
    shape: {cylinder: {radius: 0.6, height: 0.08}}
    position: [0.6, 0, 4.8]
    collision: trigger
    material: {color: [0.98, 0.8, 0.3]}

  # As a hull, the table would land on top of the crate.
  crate: {model: assets/cargo.glb, position: [3.6, 0, 4.6], rotation: [0, 10, 0], collision: box}
  table: {model: assets/picnic_table.glb, position: [3.6, 1, 4.6], rotation: [0, -15, 0], collision: polygon, mass: 15}

timeline:
  - {at: 0, walk: {character: walker, forward: 1}}
  # Only a push shows how heavy a body is.
  - {at: 0, push: {body: box_ball, impulse: [0, -0.5, 0]}}
  - {at: 0, push: {body: polygon_ball, impulse: [0, -0.5, 0]}}
  - {at: 0, push: {body: limb_box_ball, impulse: [0, -0.5, 0]}}
  - {at: 0, push: {body: limb_polygon_ball, impulse: [0, -0.5, 0]}}
  - {at: 0, push: {body: none_ball, impulse: [0, -0.5, 0]}}
  - {at: 0, push: {body: hull_ball, impulse: [0, -0.5, 0]}}
  - {at: 0, push: {body: table, impulse: [1.5, 0, 0]}}
  - {at: 60, push: {body: beach_ball, impulse: [0.03, 0, 0]}}

expect:
  # Each ball's centre ends 0.25 m above what holds it.
  - {value: box_ball.y, at: 240, between: [3.98, 4.02]} # In mid-air, level with the moon's horn.
  - {value: polygon_ball.y, at: 240, between: [3.03, 3.07]} # In the moon.
  - {value: limb_box_ball.y, at: 240, between: [2.03, 2.07]} # Through the moon, and level with the arch's top.
  - {value: limb_polygon_ball.y, at: 240, between: [1.43, 1.47]} # In the arch's saddle.
  - {value: none_ball.y, at: 240, between: [0.23, 0.27]} # On the ground.
  - {value: hull_ball.x, reaches: 5.8} # The hull spans the horns, so it rolls off the lower one.
  - {value: walker.x, reaches: -3.3}
  - {value: walker.x, always: {max: -3.2}} # 40 inches short of the bush.
  - {value: beach_ball.vx, always: [1.15, 1.25]} # Neither the bush nor the pad slows it.
  - {touches: [beach_ball, pad]}
  - {never_touches: [table, crate]}
  - {rests: table, by: 90}
  - {value: table.tilt, always: {max: 1}}
  - {max_penetration: 0.005}
  # A shot would hit the walker, and the crate under the table.
  - {ray: {from: [-5.2, 1, 6.6], direction: [0, 0, -1], hits: walker, distance: [1.698, 1.702]}, at: 0}
  - {ray: {from: [3.6, 0.2, 6.6], direction: [0, 0, -1], hits: crate, distance: [1.693, 1.697]}, at: 0}

lights:
  sun: {type: directional, direction: [0.35, -0.75, -0.55], color: [1, 0.94, 0.82], intensity: 1}

cameras:
  main: {position: [-0.2, 4, 17], look_at: [-0.2, 1.9, 1], fov: 29, frames: [0, 240]}
