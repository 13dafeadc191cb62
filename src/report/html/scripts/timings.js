// Where the time went.

import { card, h } from "./dom.js";
import { linkTo } from "./route.js";
import { duration } from "./words.js";

/** @param {Milliseconds} timings */
export const totalMs = (timings) => Object.values(timings).reduce((sum, ms) => sum + ms, 0);

/** @param {string} title @param {[Child, number][]} rows */
function bars(title, rows) {
  const longest = rows
    .filter(([, ms]) => ms >= 0.05)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 9);
  const row = (/** @type {[Child, number]} */ [label, ms]) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, label),
      h("td", "meter", h("span", { style: `width: ${(100 * ms) / longest[0][1]}%` })),
      h("td", "", duration(ms)),
    );
  return longest.length > 0 && card("timings", title, h("table", "", h("tbody", "", longest.map(row))));
}

/** @param {string} key */
export const pathName = (key) => (key === "gpu_setup" ? "gpu set-up" : key.replaceAll("_", " "));

/** @param {Milliseconds} timings */
export function hotPaths(timings) {
  return bars(
    `Time: ${duration(totalMs(timings))}`,
    Object.entries(timings).map(([key, ms]) => [pathName(key), ms]),
  );
}

/** @param {Entry[]} all */
export function slowest(all) {
  const timed = all
    .map((entry) => ({ entry, ms: totalMs(entry.timings_ms) }))
    .sort((a, b) => b.ms - a.ms)
    .slice(0, 9);
  return (
    all.length > 1 &&
    bars(
      "Slowest",
      timed.map(({ entry, ms }) => [h("a", { href: linkTo(entry) }, entry.name), ms]),
    )
  );
}
