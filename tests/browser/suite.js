// A small run with one of each kind of result, whose right answers are known by formula.

import fs from "node:fs";
import { Project } from "./support.js";

/** Unlit, so the square is exactly 204, 51, 102. It covers pixels 24 to 39 across and 16 to 31 down. */
const SQUARE = `
steps: 1
background: [0, 0, 0]
entities:
  square: {shape: {quad: [1, 1]}, material: {color: [0.8, 0.2, 0.4], unlit: true}}
cameras:
  main: {position: [0, 0, 5], look_at: [0, 0, 0], orthographic: 3, size: [64, 48], frames: [0, 1]}
`;

/** From step 20 on, the push moves the puck at 1 m/s. */
export const DRIFT = `
steps: 80
gravity: [0, 0, 0]
tolerance: {distance: 0.01}
entities:
  puck: {shape: {sphere: 0.5}, mass: 1}
timeline:
  - {at: 20, push: {body: puck, impulse: [1, 0, 0]}}
expect:
  - {value: puck.x, always: [-1, 5]}
`;

export function mixedRun() {
  const project = Project.accepted({
    "square.yaml": SQUARE,
    "drift.yaml": `for_each: {n: [a, b]}\ndescription: "\${n}"${DRIFT}`,
    ...Object.fromEntries(["steady", "near", "wild", "gone"].map((name) => [`${name}.yaml`, DRIFT])),
  });
  fs.rmSync(project.path("scenarios/gone.yaml"));
  return project
    .edit("square.yaml", "[0.8, 0.2, 0.4]", "[0.6, 0.2, 0.8]")
    .edit("drift.yaml", "[1, 0, 0]", "[1.5, 0, 0]")
    .edit("near.yaml", "[1, 0, 0]", "[1.008, 0, 0]")
    .write("wild.yaml", `${DRIFT}  - {value: puck.x, reaches: 3}\n`)
    .write("fresh.yaml", SQUARE)
    .write("typo.yaml", "steps: 1\nentites: {}\n")
    .simtest(2, "run");
}
