description: >
  A breezy garden. A tyre swings on a rope, a flag flies from its pole, and a cloth drops over the table.
steps: 180
background: [0.66, 0.82, 0.95]
ambient: [0.42, 0.45, 0.52]

entities:
  garden: {model: assets/garden.glb, friction: 0.8}

  # Let go from 37° out, on a taut rope 1.8 m long.
  tyre: {model: assets/tyre.glb, position: [-0.82, 1.56, 0], rotation: [0, 0, 37], mass: 9}
  rope:
    shape: {rope: {points: [[-1.9, 3, 0], [-0.82, 1.56, 0]], radius: 0.018, segments: 14}}
    pins: {start: world, end: tyre}
    mass: 0.5
    material: {color: [0.88, 0.77, 0.56]}

  flag:
    shape: {cloth: {size: [1.3, 0.85], segments: [12, 8]}}
    position: [2.7, 2.8, -1.6]
    pins: {right: world}
    mass: 0.3
    damping: 4
    material: {texture: assets/ball.png}

  tablecloth:
    shape: {cloth: {size: [1.5, 1.5], segments: [14, 14]}}
    position: [1.2, 1.25, 2]
    rotation: [-78, 20, 0]
    mass: 0.5
    friction: 0.8
    damping: 3
    material: {color: [0.86, 0.28, 0.24]}

# The wind veers, and the flag ripples.
timeline:
  - {at: 0, force: {body: flag, force: [-7, 0, 2]}}
  - {at: 30, force: {body: flag, force: [-9, 0, -4]}}
  - {at: 65, force: {body: flag, force: [-8, 0, 4]}}
  - {at: 160, force: {body: flag, force: [-9, 0, -4]}}

expect:
  # The tyre swings nearly as far out on the other side, and the rope stretches by under 3%.
  - {value: tyre.x, reaches: -2.8}
  - {value: tyre.y, always: {min: 1.15}}
  # The flag's upper free corner stays out from the pole.
  - {value: flag@000.x, always: {max: 2.6}}
  # The middle of the cloth lies on the table, and a corner hangs below it.
  - {value: tablecloth@112.y, from: 90, always: [0.75, 0.8]}
  - {value: tablecloth@000.y, from: 90, always: [0.05, 0.6]}

lights:
  sun: {type: directional, direction: [-0.45, -0.7, -0.5], color: [1, 0.94, 0.82], intensity: 0.95}

cameras:
  main: {position: [0.5, 2, 8.4], look_at: [-0.2, 1.48, 0], fov: 34, frames: [0, 80, 180]}
