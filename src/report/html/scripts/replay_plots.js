// The plots of any body or track of a replay.

import { turnBetween } from "./plots.js";
import { POSE, entityOf } from "./replay_data.js";

/** @typedef {import("./replay_data.js").Replay} Replay */

/** The first sample at which its two sides differ. @param {Replay} replay @param {number} mover */
function partingOf(replay, mover) {
  const { rows, steps } = replay;
  for (let sample = 0; sample < steps.length; sample++) {
    const [a, b] = [replay.rowOf(sample, "actual") + POSE * mover, replay.rowOf(sample, "expected") + POSE * mover];
    for (let at = 0; at < POSE; at++) if (!Object.is(rows[a + at], rows[b + at])) return sample;
  }
  return Infinity;
}

/** @param {Replay} replay @param {number} mover @returns {Plot} */
function plotOf(replay, mover) {
  const { name, scale, tolerance } = replay.data.movers[mover];
  const poses = (/** @type {Side} */ side) =>
    replay.steps.map((_, sample) => replay.poseOf(mover, sample, side).map((own, at) => (at < 3 ? own * scale : own)));
  const [actual, expected] = [poses("actual"), poses("expected")];
  const isThere = (/** @type {number[]} */ pose) => pose.every(Number.isFinite);
  // A run may go on after its golden has ended. So those that are compared are the first of those that are kept.
  const lastCompared = replay.data.samples.has_golden ? expected.findLastIndex(isThere) : -1;
  const kept = [...actual.keys()].filter((at) => isThere(actual[at]) && (at > lastCompared || isThere(expected[at])));
  const compared = kept.filter((at) => at <= lastCompared);
  return {
    body: name,
    tolerance: { metres: tolerance[0] ?? 0, degrees: tolerance[1] ?? 0 },
    steps: kept.map((at) => replay.steps[at]),
    actual: kept.map((at) => actual[at]),
    expected: compared.map((at) => expected[at]),
    metres: compared.map((at) => Math.hypot(...[0, 1, 2].map((axis) => actual[at][axis] - expected[at][axis]))),
    degrees: compared.map((at) => turnBetween(expected[at], actual[at])),
  };
}

/** Those that are to blame come first, and then the others as they part. @param {Replay} replay @param {string[]} blamed @returns {Plots & { culprit: string | null }} */
export function plotsOfReplay(replay, blamed) {
  const ranks = new Map(blamed.map((name, rank) => [name, rank]));
  const ranked = replay.data.movers.map(({ name }, mover) => {
    const rank = ranks.get(name) ?? ranks.get(entityOf(name)) ?? blamed.length;
    return { name, rank, parting: partingOf(replay, mover) };
  });
  ranked.sort((a, b) => a.rank - b.rank || a.parting - b.parting || 0);
  const differing = ranked.filter(({ parting }) => parting < Infinity).length;
  // What is to blame may be gone, or may not move.
  const culprit = ranked.find(({ rank }) => blamed.length === 0 || rank < blamed.length)?.name ?? null;
  return {
    culprit,
    names: ranked.map(({ name }) => name),
    notable: differing || ranked.length,
    of: (name) => plotOf(replay, replay.moverNamed.get(name) ?? 0),
  };
}
