description: A pendulum swings through a spot, a point and a directional light into a skittle, seen from the side and from above.
steps: 50
background: [0.05, 0.05, 0.07]
ambient: [0.12, 0.12, 0.14]

entities:
  floor: {shape: {box: [7, 0.2, 5]}, position: [0, -0.1, 0]}
  left_post: {shape: {box: [0.12, 2, 0.12]}, body: none, position: [0, 1, -0.7]}
  right_post: {shape: {box: [0.12, 2, 0.12]}, body: none, position: [0, 1, 0.7]}
  beam: {shape: {box: [0.12, 0.12, 1.52]}, collision: none, position: [0, 2.06, 0]}
  pendulum: {position: [0, 2, 0], rotation: [0, 0, -60], mass: 5}
  rod: {parent: pendulum, shape: {cylinder: {radius: 0.025, height: 1.3}}, position: [0, -0.65, 0]}
  bob: {parent: pendulum, shape: {sphere: 0.28}, position: [0, -1.4, 0], material: {roughness: 0.35}}
  skittle: {shape: {box: [0.2, 0.7, 0.2]}, position: [0.35, 0.35, 0.08], mass: 1, material: {color: [0.9, 0.4, 0.3]}}

joints:
  pivot: {type: hinge, body: pendulum, to: beam, anchor: [0, 2, 0], axis: [0, 0, 1]}

lights:
  amber: {type: spot, position: [2.2, 4, 1], direction: [-0.45, -1, -0.25], angle: 42, color: [1, 0.75, 0.4], intensity: 20}
  blue: {type: point, position: [-2, 1.4, 1.2], range: 7, color: [0.4, 0.6, 1], intensity: 2.5}
  moon: {type: directional, direction: [0.4, -1, 0.7], color: [0.8, 1, 0.9], intensity: 0.08}

cameras:
  main: {position: [2.2, 3, 5.5], look_at: [0, 0.8, 0], fov: 38, size: [400, 225], frames: [50]}
  plan: {position: [0, 8, 0], look_at: [0, 0, 0], orthographic: 5.2, size: [310, 225], frames: [50]}
