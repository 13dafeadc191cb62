description: >
  A geometry shader plants grass in a material script's second pass. A beam shades that pass, and a sheet of ice that
  blends.
steps: 0
ambient: [0.35, 0.35, 0.4]

entities:
  ground: {shape: {box: [4.2, 0.1, 2.4]}, position: [0, -0.06, 0], material: {color: [0.6, 0.55, 0.5]}}
  lawn: {model: assets/scripts/lawn.mesh.xml}
  beam: {shape: {box: [3.8, 0.08, 0.35]}, position: [0, 1.2, 0.1], rotation: [0, 8, 0], material: {color: [0.55, 0.35, 0.2]}}

lights:
  sun: {type: directional, direction: [0.1, -1, -0.1]}

cameras:
  main: {position: [0, 2.6, 4.4], look_at: [0, 0.35, 0], fov: 26, size: [400, 220]}
