description: >
  Three gnomes under OpenClonk's own lighting, which two images give for the whole frame. The light map is a valley,
  whose pale footpath falls across them as a band of light.
steps: 0
background: [0.16, 0.18, 0.26]
light_map: assets/valley_color.png
ambient_map: assets/valley_height.png
lights: {} # The maps take their place.

entities:
  left: &gnome {model: assets/ogre/gnome.mesh, position: [0, 0, 16], material: {player_color: [0.85, 0.15, 0.12]}}
  middle: {<<: *gnome, position: [0, 0, 0]}
  right: {<<: *gnome, position: [0, 0, -16]}

cameras:
  main: {position: [65, 14, 0], look_at: [0, 10, 0], fov: 25, size: [360, 180]}
