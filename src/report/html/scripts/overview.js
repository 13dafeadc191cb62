// The suite at a glance.

import { benchOverview } from "./bench.js";
import { acceptAll, pruneCommand } from "./commands.js";
import { counts, entries, grades, imageUrl, results } from "./data.js";
import { card, firstFew, h } from "./dom.js";
import { nearMissesCard, warningsCard } from "./notes.js";
import { sketch } from "./plots.js";
import { linkTo } from "./route.js";
import { hotPaths, slowest } from "./timings.js";
import { counted, gist, grouped, mark, named, sentence, tally, whereabouts } from "./words.js";

/** @param {Entry[]} shown Those that the filters let through. */
export function overview(shown) {
  const isTroubled = (/** @type {Entry} */ entry) => entry.exit_status > 0;
  const [troubled, speeds] = [shown.filter(isTroubled), benchOverview(shown)];
  return [
    suiteHead(entries.filter(isTroubled).length),
    results.groups.length > 0 && card("groups", "One cause, several scenarios", firstFew(results.groups, 5, group)),
    troubled.length > 0 &&
      h("section", { class: "gallery", "aria-label": "What did not pass" }, firstFew(troubled, 12, tile)),
    speeds,
    h(
      "div",
      "columns",
      acceptAll(),
      orphans(),
      nearMissesCard(entries),
      warningsCard(entries),
      hotPaths(results.timings_ms),
      !speeds && slowest(entries),
    ),
  ];
}

/** @param {number} troubled */
function suiteHead(troubled) {
  const [{ shard, adapter }, all] = [results, counted(entries.length, "scenario")];
  const done = counts.has("measured") ? "measured" : "passed";
  const skipped = counts.get("skipped");
  const some = skipped && `${grouped(entries.length - skipped)} of ${all} ${done}, ${grouped(skipped)} skipped`;
  const passed = entries.length > 1 ? `All ${all} ${done}` : entries.length ? `${all} ${done}` : "No scenario was run";
  const lost = results.orphans.length > 0 && `${counted(results.orphans.length, "golden")} without a scenario`;
  const facts = [
    grades,
    shard && `Shard ${shard.number} of ${shard.count}`,
    adapter ? `Drawn by ${adapter.name}, ${adapter.driver}` : "Nothing was drawn",
  ];
  const share = (/** @type {[string, number]} */ [status, count]) =>
    h("span", { "data-status": status, style: `flex-grow: ${count}`, title: tally(status, count) });
  return h(
    "div",
    "head",
    h("h1", "", troubled ? `${grouped(troubled)} of ${all} did not pass` : lost || some || passed),
    h("p", "faint", facts.filter(Boolean).join(" · ")),
    h("div", "shares", [...counts].map(share)),
  );
}

/** @param {Results["groups"][number]} one */
function group(one) {
  const href = `#cause=${results.groups.indexOf(one) + 1}&q=&status=`;
  return h(
    "div",
    "group",
    h("a", { href, class: "count", title: "List only these" }, grouped(one.scenarios.length)),
    h(
      "div",
      "",
      h("p", "", sentence(one.cause)),
      h(
        "div",
        "members",
        firstFew(one.scenarios, 8, (name) => h("a", { href: linkTo({ name }) }, name)),
      ),
    ),
  );
}

/** @param {Entry} entry */
function tile(entry) {
  const frame = entry.frames?.find((frame) => frame.images.actual);
  const layer = (/** @type {Role} */ role) =>
    frame?.images[role] &&
    h("img", {
      alt: "",
      loading: "lazy",
      src: imageUrl(entry, frame, role),
      onerror: (event) => event.target.remove(),
    });
  return h(
    "a",
    { class: "card tile", href: linkTo(entry) },
    h(
      "div",
      { class: "picture", "data-status": entry.status },
      h("span", "", whereabouts(entry)),
      layer("actual"),
      layer("outline"),
      !frame && sketch(entry),
    ),
    h("div", "title", mark(entry.status), h("b", "", entry.name)),
    h("p", "faint", sentence(gist(entry))),
  );
}

function orphans() {
  const all = results.orphans;
  return (
    all.length > 0 &&
    card(
      "orphans",
      `${counted(all.length, "golden")} without a scenario`,
      h("div", "members", firstFew(all, 8, named)),
      pruneCommand(),
    )
  );
}
