// Starts the page, and shows what the address names.

import { counts, entries } from "./data.js";
import { announce, byId, fill, h } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { List } from "./list.js";
import { overview } from "./overview.js";
import { follow, note, routed } from "./route.js";
import { noSuchScenario, scenario } from "./scenario.js";
import { keepTheme } from "./theme.js";
import { gist, tally } from "./words.js";

const main = byId("main");
const showPage = (/** @type {Child} */ page) => fill(main, h("div", "page", page));
/** @type {List} */
const list = new List(() => routed("scenario") || showPage(overview(list.shown)));
const tallies = [...counts].map(([status, count]) => ({ status, words: tally(status, count) }));
let leaving = new AbortController();

keepTheme();
listenToKeys();
fill(
  byId("counts"),
  tallies.map(({ status, words }) => h("span", { "data-status": status }, words)),
);
byId("previous").addEventListener("click", () => list.step(-1));
byId("next").addEventListener("click", () => list.step(1));

// One scenario that has a replay is what `simtest view` writes.
if (!location.hash && entries.length === 1 && entries[0].replay) note({ scenario: entries[0].name });

follow((isOwn) => {
  leaving.abort();
  leaving = new AbortController();
  const name = routed("scenario");
  const entry = entries.find((entry) => entry.name === name);
  document.body.dataset.page = name ? "scenario" : "overview";
  document.title = `${name ?? (tallies.map(({ words }) => words).join(", ") || "no scenario was run")} · simtest`;
  list.update();
  showPage(
    entry ? scenario(entry, !isOwn, leaving.signal) : name ? noSuchScenario(name) : overview(list.shown),
  ).scrollTop = 0;
  scrollTo(0, 0);
  if (document.activeElement === document.body) main.focus({ preventScroll: true });
  if (entry) announce(`${entry.name}: ${gist(entry)}`);
});
