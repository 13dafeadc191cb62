# It runs the `simtest` that is on the path, since building one would take minutes and need Rust.
- id: simtest-lint
  name: simtest lint
  description: Finds the faults of models and material scripts
  entry: simtest lint
  language: system
  files: (?i)\.(gltf|glb|fbx|obj|x|fpe|dae|ent|mesh|mesh\.xml|material)$
  # Some rules look across files.
  require_serial: true
