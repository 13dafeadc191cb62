description: >
  Gnomes in OGRE's formats and their players' colours. One is binary with Y up and one is XML with Z up, and both walk
  with the same spade. A third waves by a mirrored clip, and has its picture taken as OpenClonk would take it.
steps: 60
background: [0.62, 0.76, 0.9]
ambient: [0.5, 0.5, 0.55]

entities:
  lawn: {shape: {box: [60, 1, 110]}, position: [10, -0.5, 0], material: {color: [0.42, 0.58, 0.3]}}
  red: {model: assets/ogre/gnome.mesh, position: [0, 0, 17], rotation: [0, 150, 0], animation: Walk, material: {player_color: [0.85, 0.15, 0.12]}}
  red_spade: {model: assets/ogre/spade.mesh.xml, attach: {to: red, bone: hand, by: main}}
  blue:
    model: assets/ogre/old_gnome.mesh.xml
    up: z
    position: [0, 0, -1]
    rotation: [0, 150, 0]
    animation: Walk
    material: {player_color: [0.2, 0.35, 0.9]}
  blue_spade: {model: assets/ogre/spade.mesh.xml, attach: {to: blue, bone: hand, by: main}}
  yellow:
    model: assets/ogre/gnome.mesh
    position: [0, 0, -20]
    animation: Wave.R
    material: {player_color: [0.95, 0.75, 0.15]}
    mesh_transform: [500, 0, 866, 0, 0, 1000, 0, 0, -866, 0, 500, 0]
    picture_transform: [342, 0, 940, 0, -163, 985, 59, -500, -925, -174, 337, 0]

lights:
  sun: {type: directional, direction: [-0.7, -0.65, -0.3], color: [1, 0.97, 0.9], intensity: 0.8}

cameras:
  main: {position: [70, 24, 0], look_at: [0, 9, 0], fov: 27, size: [480, 240], samples: 4, frames: [0, 30]}
  picture: {picture: yellow, size: [128, 128], samples: 4, frames: [30]}
