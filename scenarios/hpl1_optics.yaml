description: HPL1's specular map on a wall, its cube map on a block, and its three kinds of refraction.
steps: 30
entities:
  gallery: {model: assets/hpl1/gallery.dae, as: map}
lights:
  lamp: {type: point, position: [0.6, 2, 2], intensity: 7}
cameras:
  main: {position: [0, 1.7, 4.2], look_at: [0, 0.6, 0], fov: 34, size: [400, 240], frames: [30]}
