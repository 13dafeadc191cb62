// Sets simtest's catch rate beside those of pixelmatch and odiff, at their defaults and on the same frames.
//
//   simtest mutate --frames DIR --format json > faults.json && node tools/catch-rates.js faults.json
//
// Another tool has caught a fault if it finds one differing pixel in any frame, which is the strictest way to use it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { compare } from "odiff-bin";
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";

/** @typedef {{ family: string, caught: boolean, picture_only: boolean, frames: string | null }} Fault */
/** @typedef {(expected: string, actual: string) => boolean | Promise<boolean>} Differs */

/** @type {Differs} */
function byPixelmatch(expected, actual) {
  const [a, b] = [expected, actual].map((file) => PNG.sync.read(readFileSync(file)));
  return pixelmatch(a.data, b.data, undefined, a.width, a.height) > 0;
}

/** @type {Differs} */
async function byOdiff(expected, actual) {
  const result = await compare(expected, actual, actual.replace(/actual\.png$/, "odiff.png"));
  if (!result.match && result.reason === "file-not-exists") throw new Error(`odiff cannot read ${result.file}`);
  return !result.match;
}

/** @param {Fault} fault @param {Differs} differs */
async function catches({ frames }, differs) {
  if (!frames) return false;
  for (const name of readdirSync(frames).filter((name) => name.endsWith(".expected.png"))) {
    if (await differs(join(frames, name), join(frames, name.replace(/expected\.png$/, "actual.png")))) return true;
  }
  return false;
}

/** @type {Fault[]} */
const all = JSON.parse(readFileSync(process.argv[2], "utf8")).faults;
// One that changes no pixel at all is beyond any comparison.
const shown = all.filter((fault) => fault.picture_only && fault.frames);
if (shown.length === 0) throw new Error("no fault has frames: run `simtest mutate` with `--frames DIR`");

console.log("| Faults | Number | simtest | pixelmatch | odiff |\n|---|---|---|---|---|");
for (const family of ["content", "engine"]) {
  const faults = shown.filter((fault) => fault.family === family);
  const counts = [0, 0, 0];
  for (const fault of faults) {
    const verdicts = [fault.caught, await catches(fault, byPixelmatch), await catches(fault, byOdiff)];
    verdicts.forEach((caught, tool) => (counts[tool] += Number(caught)));
  }
  const cells = counts.map((count) => `${count} (${Math.floor((100 * count) / faults.length)}%)`);
  console.log(`| ${[family, faults.length, ...cells].join(" | ")} |`);
}
