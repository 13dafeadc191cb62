description: >
  A wooden mannequin walks to the top of some steps, trips, and tumbles down them as a ragdoll.
steps: 270
background: [0.56, 0.76, 0.93]
ambient: [0.46, 0.46, 0.54]

entities:
  patio: {model: assets/patio.glb, friction: 0.4}
  mannequin:
    model: assets/mannequin.glb
    position: [-0.2, 1.4, -1.6]
    character: {controller: kinematic}
    mass: 60
    friction: 0.4
    damping: {linear: 0, angular: 1}

timeline:
  - {at: 0, walk: {character: mannequin, forward: 2}}
  # It keeps its walking speed, and a shove behind one shoulder sends it over.
  - {at: 45, ragdoll: mannequin}
  - {at: 45, push: {body: mannequin_chest, impulse: [0, 0, 30], point: [-0.1, 2.8, -0.1]}}

expect:
  - {value: mannequin_head.y, until: 45, always: {min: 2.9}}
  - {touches: [mannequin_chest, patio]}
  # However it falls, it ends at least half way down, and lies there.
  - {value: mannequin_pelvis.y, at: 270, between: [0.05, 0.9]}
  - {rests: mannequin}
  # Knees and elbows bend one way only, and the neck stays in its cone, to within 5°.
  - {value: mannequin_left_knee.angle, always: [-5, 135]}
  - {value: mannequin_right_knee.angle, always: [-5, 135]}
  - {value: mannequin_left_elbow.angle, always: [-15, 130]}
  - {value: mannequin_right_elbow.angle, always: [-15, 130]}
  - {value: mannequin_neck.angle, always: {max: 45}}
  - {value: mannequin_left_shoulder.twist, always: [-50, 50]}
  - {value: mannequin_right_hip.twist, always: [-30, 30]}
  # Even as it lands, no limb leaves the wooden ball that it turns on.
  - {max_drift: 0.01}
  - {max_penetration: 0.025}
  # Until it falls, a shot would hit its capsule.
  - {ray: {from: [-0.2, 2.4, 0.4], direction: [0, 0, -1], hits: mannequin, distance: [1.855, 1.859]}, at: 0}

lights:
  sun: {type: directional, direction: [0.7, -0.52, -0.14], color: [1, 0.94, 0.82], intensity: 0.85}

cameras:
  main: {position: [-6.1, 2.6, 5.4], look_at: [0, 1.33, 0.8], fov: 33, frames: [36, 68, 270]}
