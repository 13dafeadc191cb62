description: >
  Two walkers cross a forest clearing. They find their way round a cottage, one slides round a trunk that
  its route knows nothing of, and both stop dead and upright on the side of a knoll.
steps: 600
background: [0.7, 0.84, 0.95]
ambient: [0.48, 0.52, 0.62]

entities:
  valley:
    shape: {terrain: {size: [64, 64], image: assets/valley_height.png, height: 10}}
    material: {texture: assets/valley_color.png}
  woods: {model: assets/valley_woods.glb, body: none}

  cottage: {model: assets/cottage.glb, position: [-2, 1, -0.2], rotation: [0, 12, 0], collision: hull, obstacle: default}
  far_cottage: {model: assets/cottage.glb, position: [7.5, 1.5, -8], rotation: [0, -50, 0], collision: box, obstacle: box}

  # Mode 57 measures a tree at the bare trunk, so that a walker can pass under the boughs.
  pine: &pine {model: assets/pine.glb, position: [-6.8, 0.9, -2.6], collision: {tree: 57}, obstacle: default}
  tall_pine: {<<: *pine, position: [-9.6, 0.9, -5], scale: 1.2}
  knoll_pine: {<<: *pine, position: [11.5, 2.2, 1.5], scale: 0.85}
  far_oak: {<<: *pine, model: assets/oak.glb, position: [-4.5, 1.1, -6.5], scale: 1.15}
  # No obstacle, so the route leads into it.
  oak: {model: assets/oak.glb, position: [3, 0.9, 1.45], scale: 0.9, collision: {tree: 57}}

  roller:
    model: assets/walker.glb
    position: [-7, 1.15, 1]
    rotation: [0, 90, 0]
    character: {controller: rolling}
    material: {color: [0.98, 0.42, 0.33]}
  strider:
    model: assets/walker.glb
    position: [-9, 1.05, 0.6]
    rotation: [0, 90, 0]
    character: {controller: kinematic}
    material: {color: [0.35, 0.68, 0.98]}

timeline:
  - {at: 0, walk_to: {character: roller, point: [7, 0, 1], speed: 2}}
  - {at: 0, walk_to: {character: strider, point: [6, 0, 2.8], speed: 2}}

expect:
  - {never_touches: [roller, cottage]}
  - {never_touches: [strider, cottage]}
  - {touches: [roller, oak]}
  - {value: roller.x, at: 600, between: [6.9, 7.1]}
  - {value: strider.x, at: 600, between: [5.9, 6.1]}
  # The knoll slopes at about 20° there.
  - {rests: roller, by: 540}
  - {rests: strider, by: 540}
  - {value: roller.tilt, always: {max: 0.1}}
  - {value: strider.tilt, always: {max: 0.1}}
  - {max_penetration: 0.01}
  # What the walkers go round, or never come near, is solid too.
  - {ray: {from: [-6.8, 2, -1.1], direction: [0, 0, -1], hits: pine, distance: [1.248, 1.252]}, at: 0}
  - {ray: {from: [-9.6, 2, -3.5], direction: [0, 0, -1], hits: tall_pine, distance: [1.198, 1.202]}, at: 0}
  - {ray: {from: [11.5, 3.2, 3.0], direction: [0, 0, -1], hits: knoll_pine, distance: [1.286, 1.29]}, at: 0}
  - {ray: {from: [-4.5, 2.2, -5.0], direction: [0, 0, -1], hits: far_oak, distance: [1.176, 1.18]}, at: 0}
  - {ray: {from: [-2, 12, -0.2], direction: [0, -1, 0], hits: cottage, distance: [6.678, 6.682]}, at: 0}
  - {ray: {from: [7.5, 12, -8], direction: [0, -1, 0], hits: far_cottage, distance: [5.848, 5.852]}, at: 0}

lights:
  sun: {type: directional, direction: [0.5, -0.58, -0.65], color: [1, 0.92, 0.76], intensity: 1.15}

cameras:
  main: {position: [1, 7, 19], look_at: [0.5, 2.9, 0], fov: 35, frames: [0, 305]}
  knoll: {position: [9, 3.3, 10], look_at: [5.2, 2.9, 1], fov: 35, frames: [600]}
