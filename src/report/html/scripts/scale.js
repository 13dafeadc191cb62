// The axes of a chart: where a value lies, and which values get a tick.

/** @typedef {{place: (value: number) => number, ticks: number[]}} Scale */

/** Never empty, so that a constant has a place too. @param {number[]} values @returns {Point} */
export function extent(values) {
  const finite = values.filter(Number.isFinite);
  const [least, most] = finite.length > 0 ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
  const spare = Math.max(1e-4 + 1e-5 * Math.abs(most) - (most - least), 0) / 2;
  return [least - spare, most + spare];
}

/** With about `count` ticks, on 1, 2 or 5. @param {Point} values @param {Point} places @returns {Scale} */
export function linear([least, most], [from, to], count = 4, finest = 0) {
  const rough = (most - least) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const every = Math.max(power * ([1, 2, 5].find((times) => times * power >= 0.8 * rough) ?? 10), finest);
  const first = Math.ceil(least / every);
  const ticks = Array.from({ length: Math.floor(most / every) - first + 1 }, (_, index) => (first + index) * every);
  return { place: (value) => from + ((to - from) * (value - least)) / (most - least), ticks };
}

/** Over whole powers of ten. What is less, as 0 is, lies at the start. @param {Point} values @param {Point} places */
export function logarithmic([least, most], places) {
  const [low, high] = [Math.floor(Math.log10(least) + 1e-6), Math.ceil(Math.log10(most))];
  const powers = linear([low, high], places, 4, 1);
  return {
    place: (/** @type {number} */ value) => powers.place(Math.max(Math.log10(value), low)),
    ticks: powers.ticks.map((power) => 10 ** power),
  };
}
