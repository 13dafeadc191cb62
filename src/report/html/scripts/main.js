// Starts the page, and shows what the address names.

import { counts, entries } from "./data.js";
import { announce, byId, fill, h } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { List } from "./list.js";
import { overview } from "./overview.js";
import { follow, routed } from "./route.js";
import { noSuchScenario, scenario } from "./scenario.js";
import { keepTheme } from "./theme.js";
import { gist, tally } from "./words.js";

const [list, main] = [new List(), byId("main")];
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

follow(() => {
  leaving.abort();
  leaving = new AbortController();
  const name = routed("scenario");
  const entry = entries.find((entry) => entry.name === name);
  const page = entry ? scenario(entry, leaving.signal) : name ? noSuchScenario(name) : overview();
  document.body.dataset.page = name ? "scenario" : "overview";
  document.title = `${name ?? (tallies.map(({ words }) => words).join(", ") || "no scenario was run")} · simtest`;
  fill(main, h("div", "page", page)).scrollTop = 0;
  list.update();
  scrollTo(0, 0);
  if (document.activeElement === document.body) main.focus({ preventScroll: true });
  if (entry) announce(`${entry.name}: ${gist(entry)}`);
});
