description: >
  Dusk at the Rising Sun. A gust rocks the sign on its universal joint, and the lantern swings on
  its chain of ball joints and knocks a flowerpot off its bracket.
steps: 180
ambient: [0.17, 0.21, 0.36]

entities:
  inn: {model: assets/inn.glb}
  lantern: {model: assets/lantern.glb, position: [0, 3, 0.7], mass: 8, damping: 0.1}
  sign: {model: assets/inn_sign.glb, position: [-2.2, 3, 0.7], mass: 4, damping: 0.4}
  pot:
    model: assets/flowerpot.glb
    position: [1, 1.68, 0.7]
    collision: hull
    mass: 3
    damping: {linear: 0, angular: 2}

joints:
  # It holds four times the pot's weight.
  putty: {type: fixed, body: pot, break_force: 120}

timeline:
  - {at: 5, force: {body: sign_board, force: [25, 0, 25], over: 30}}
  # Off centre, so that the chain twists too.
  - {at: 10, push: {body: lantern_lamp, impulse: [20, 0, 0], point: [0, 1.72, 0.705]}}

expect:
  - {touches: [lantern_lamp, pot]}
  - {never_breaks: putty, until: 15}
  - {breaks: putty}
  - {touches: [pot, inn]}
  # The limits in the models: the hook has a cone of 25° and a twist of 15°, the swivel 20° and 35°.
  - {value: lantern_hook.angle, always: {max: 27}}
  - {value: lantern_hook.twist, always: [-17, 17]}
  - {value: sign_swivel.angle, reaches: 19}
  - {value: sign_swivel.angle, always: [-21, 21]}
  - {value: sign_swivel.second_angle, always: [-36, 36]}
  # Half the thickness of a link's iron, so that the chain never looks apart.
  - {max_drift: 0.005}
  # Nothing touches the chain or the sign, so rays show that they are solid. A link is 5 cm in radius.
  - {ray: {from: [0, 2.925, 1.7], direction: [0, 0, -1], hits: lantern_link0, distance: [0.948, 0.952]}, at: 0}
  - {ray: {from: [0, 2.775, 1.7], direction: [0, 0, -1], hits: lantern_link1, distance: [0.948, 0.952]}, at: 0}
  - {ray: {from: [0, 2.625, 1.7], direction: [0, 0, -1], hits: lantern_link2, distance: [0.948, 0.952]}, at: 0}
  - {ray: {from: [0, 2.475, 1.7], direction: [0, 0, -1], hits: lantern_link3, distance: [0.948, 0.952]}, at: 0}
  - {ray: {from: [0, 2.325, 1.7], direction: [0, 0, -1], hits: lantern_link4, distance: [0.948, 0.952]}, at: 0}
  - {ray: {from: [0, 2.175, 1.7], direction: [0, 0, -1], hits: lantern_link5, distance: [0.948, 0.952]}, at: 0}
  - {ray: {from: [-2.2, 2.4, 1.7], direction: [0, 0, -1], hits: sign_board, distance: [0.978, 0.982]}, at: 0}

lights:
  sunset: {type: directional, direction: [0.6, -0.3, -0.6], color: [1, 0.68, 0.45], intensity: 0.35}
  street_lamp: {type: point, position: [0.8, 2.6, 2.4], color: [1, 0.82, 0.55], intensity: 3.2}

cameras:
  main: {position: [1.3, 1.7, 7], look_at: [0.25, 1.6, 0.5], fov: 33, frames: [0, 38, 180]}
