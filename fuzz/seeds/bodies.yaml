steps: 10
rate: 60
entities:
  ground: {shape: {terrain: {size: [8, 8], heights: [[0, 0.1, 0], [0.2, 0, 0], [0, 0, 0.3]]}}, friction: 0.8}
  crate: &crate {shape: {box: [1, 1, 1]}, position: [0, 1, 0], rotation: [0, 20, 0], scale: 0.5, mass: 2}
  wall: {shape: {cylinder: {radius: 0.3, height: 2}}, position: [1, 1, 1], obstacle: contour}
  ball: {<<: *crate, shape: {sphere: 0.3}, position: [2, 1, 0], velocity: [1, 0, 0], damping: 0.1}
  cord: {shape: {rope: {points: [[0, 3, 0], [1, 3, 0]], segments: 4}}, mass: 1}
  walker: {character: {controller: kinematic, height: 1.8, radius: 0.3}, position: [-2, 0.3, 0]}
  smoke: {parent: crate, particles: {seed: 1, rate: 20, life: 1, warm_up: 1}}
joints:
  hinge: {type: hinge, body: crate, to: ball, anchor: [1, 1, 0], axis: [0, 0, 1], limits: [-10, 100]}
timeline:
  - {at: 0, push: {body: crate, impulse: [0, 1, 0]}, walk_to: {character: walker, point: [3, 0, 2], speed: 1}}
expect:
  - {value: hinge.angle, always: [-11, 101]}
lights:
  lamp: {type: spot, position: [2, 3, 2], direction: [0, -1, 0], angle: 40}
cameras:
  main: {position: [3, 2, 4], look_at: [0, 1, 0], fov: 50, size: [64, 36], debug: colliders}
