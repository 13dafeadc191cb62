description: >
  Two camps with an OGRE material script. Each banner takes its player's colour and is waved by a vertex shader,
  each flame is a fragment shader, and a second pass makes the bricks glow.
steps: 30
background: [0.1, 0.12, 0.2]
ambient: [0.35, 0.35, 0.45]

entities:
  ground: {shape: {cylinder: {radius: 2.7, height: 0.1}}, position: [0, -0.05, 0], casts_shadow: false, material: {color: [0.4, 0.5, 0.33]}}
  gold: {model: assets/scripts/camp.mesh.xml, position: [-0.8, 0, 0], material: {player_color: [0.95, 0.8, 0.2]}}
  blue: {model: assets/scripts/camp.mesh.xml, position: [1.4, 0, -0.2], material: {player_color: [0.15, 0.35, 0.9]}}

lights:
  moon: {type: directional, direction: [0.6, -0.7, -0.8], intensity: 0.8}

cameras:
  main: {position: [0, 2, 6], look_at: [0, 0.85, 0], fov: 26, size: [400, 240], frames: [0, 30]}
