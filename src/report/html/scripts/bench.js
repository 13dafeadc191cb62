// What `bench` measured, and the work that a run did.

import { card, firstFew, h } from "./dom.js";
import { linkTo } from "./route.js";
import { pathName } from "./timings.js";
import { counted, duration, grouped, rounded } from "./words.js";

/** @param {string[]} heads @param {Child} rows */
function figureTable(heads, rows) {
  const head = h(
    "tr",
    "",
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("div", "scrolls", h("table", "", h("thead", "", head), h("tbody", "", rows)));
}

/** @param {Child} label @param {Child[]} cells */
const figureRow = (label, cells, kind = "") =>
  h(
    "tr",
    kind,
    h("th", { scope: "row" }, label),
    cells.map((cell) => h("td", "", cell)),
  );

/** @param {number} share */
const shareBar = (share) => h("div", "meter", h("span", { style: `width: ${100 * share}%` }));

/** @param {Entry} entry */
export function benchCard({ bench }) {
  if (!bench) return null;
  const row = (/** @type {PathTimes} */ times) => {
    const each = [times.median_ms, times.p95_ms, times.worst_ms].map(
      (ms) => times.worst_step !== null && ms.toFixed(3),
    );
    const whole = [times.total_ms.toFixed(3), shareBar(times.total_ms / bench.total_ms)];
    return figureRow(
      pathName(times.path),
      [...each, times.worst_step?.toString(), ...whole],
      times.part_of ? "part" : "",
    );
  };
  return card(
    "ledger",
    `Hot paths, over ${counted(bench.runs, "run")}`,
    figureTable(["ms a step", "median", "p95", "worst", "at step", "whole run", "share"], bench.paths.map(row)),
  );
}

/** @param {Entry} entry */
export function workCard({ work = {} }) {
  const rows = Object.entries(work)
    .filter(([, { total }]) => total > 0)
    .map(([count, { most, step, total }]) => figureRow(count, [grouped(most), String(step), grouped(total)]));
  return rows.length > 0 && card("ledger", "Work", figureTable(["count", "most", "at step", "whole run"], rows));
}

/** The slowest first. @param {Entry[]} all */
export function benchOverview(all) {
  const measured = all.flatMap(({ name, bench }) => (bench ? [{ name, bench }] : []));
  measured.sort((a, b) => b.bench.total_ms - a.bench.total_ms);
  const isRace = measured.some(({ bench }) => bench.against);
  const figure = (/** @type {number} */ number) => grouped(Number(rounded(number)));
  const row = (/** @type {{name: string, bench: Bench}} */ { name, bench }) =>
    figureRow(h("a", { href: linkTo({ name }) }, name), [
      bench.steps_per_second > 0 && figure(bench.steps_per_second),
      bench.steps_per_second > 0 && `${figure(bench.times_real_time)}×`,
      bench.peak_memory_bytes !== null && `${grouped(Math.ceil(bench.peak_memory_bytes / 1e6))} MB`,
      ...(isRace ? [`${bench.against?.ratio.toFixed(3)}×`] : []),
      duration(bench.total_ms),
      shareBar(bench.total_ms / measured[0].bench.total_ms),
    ]);
  const heads = [
    "scenario",
    "steps a second",
    "real time",
    "memory",
    ...(isRace ? ["against"] : []),
    "whole run",
    "share",
  ];
  return measured.length > 0 && card("ledger", "Speed", figureTable(heads, firstFew(measured, 200, row)));
}
