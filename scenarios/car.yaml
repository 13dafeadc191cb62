description: >
  A pick-up drives over two logs, jumps off a ramp, lands on its springs and brakes to a stop.
steps: 360
background: [0.66, 0.82, 0.92]
ambient: [0.42, 0.42, 0.5]

entities:
  desert: {model: assets/desert.glb, friction: 1}
  truck: {model: assets/truck.glb, mass: 1000, friction: 1}

  # Half buried, and each under one side only.
  left_log: &log
    shape: {cylinder: {radius: 0.16, height: 1.6}}
    position: [1, 0, 3.2]
    rotation: [0, 8, 90]
    material: {color: [0.5, 0.34, 0.22]}
  right_log: {<<: *log, position: [-1, 0, 4.6]}
  ramp:
    shape: {box: [3, 0.6, 3]}
    position: [0, -0.02, 11]
    rotation: [-11, 0, 0]
    friction: 1
    material: {color: [0.72, 0.3, 0.2]}

joints:
  # Each spring is preloaded to carry its corner where the model has it.
  truck_strut_fl: &strut {spring: {stiffness: 18000, damping: 2200, rest: -0.105}}
  truck_strut_fr: *strut
  truck_strut_rl: *strut
  truck_strut_rr: *strut
  # 900° a second is 7 m/s.
  truck_axle_fl: &drive {motor: {speed: 900, max_force: 500}}
  truck_axle_fr: *drive
  truck_axle_rl: *drive
  truck_axle_rr: *drive

timeline:
  - {at: 215, motor: {joint: truck_axle_fl, speed: 0, max_force: 900}}
  - {at: 215, motor: {joint: truck_axle_fr, speed: 0, max_force: 900}}
  - {at: 215, motor: {joint: truck_axle_rl, speed: 0, max_force: 600}}
  - {at: 215, motor: {joint: truck_axle_rr, speed: 0, max_force: 600}}

expect:
  - {touches: [truck_wheel_fl, left_log]}
  - {touches: [truck_wheel_rr, right_log]}
  - {value: truck_chassis.vz, reaches: 6.5}
  # The struts give, their stops hold at 15 cm either way, and the body never grounds.
  - {value: truck_strut_fl.position, reaches: 0.05}
  - {value: truck_strut_fl.position, always: [-0.16, 0.16]}
  - {never_touches: [truck_chassis, desert]}
  - {never_touches: [truck_chassis, ramp]}
  - {value: truck_chassis.tilt, always: {max: 25}}
  - {value: truck_chassis.x, always: [-1, 1]}
  # Braked, it only rocks on its springs.
  - {value: truck_chassis.speed, from: 330, always: {max: 0.25}}
  - {max_drift: 0.005}

lights:
  sun: {type: directional, direction: [0.6, -0.6, -0.15], color: [1, 0.93, 0.8], intensity: 0.95}

cameras:
  chase: {position: [-7.5, 2, 5], look_at: [0, 0.9, 0], fov: 32, follow: truck_chassis, frames: [78, 172, 360]}
