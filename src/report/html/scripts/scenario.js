// The page of one scenario.

import { benchCard, workCard } from "./bench.js";
import { acceptOne } from "./commands.js";
import { Cursor } from "./cursor.js";
import { coverUrl, loadDetail } from "./data.js";
import { card, h } from "./dom.js";
import { frameCards } from "./frames.js";
import { errorCard, expectationsCard, nearMissesCard, warningsCard } from "./notes.js";
import { plotsCard } from "./plots.js";
import { replayCard } from "./replay.js";
import { routed } from "./route.js";
import { valuesCard } from "./values.js";
import { hotPaths } from "./timings.js";
import { chain, explanation, healthCard } from "./verdict.js";
import { gist, mark, named, sentence } from "./words.js";

/** @param {Entry} entry */
function scenarioHead(entry) {
  const matches = entry.status === "pass" && entry.compared && (entry.grade ?? "same") === "same";
  const headline = matches ? "It matches its golden." : !entry.error && sentence(gist(entry));
  return h(
    "div",
    "head",
    h(
      "div",
      "title",
      mark(entry.status),
      h("h1", "", entry.name),
      h("span", "faint", [entry.path, entry.status !== "measured" && entry.summary].filter(Boolean).join(" · ")),
    ),
    headline && h("p", "headline", headline),
    entry.earlier_cause && entry.message && h("p", "then", "Then ", sentence(entry.message)),
  );
}

/** A pass writes no image, so this is its golden's. @param {Entry} entry */
function coverCard({ picture }) {
  if (!picture) return null;
  const onerror = () =>
    image.replaceWith(h("p", "absent", "It is in its golden, which is not beside this page: ", named(picture)));
  /** @type {HTMLElement} */
  const image = h("img", { src: coverUrl(picture), alt: "A frame of its golden", onerror });
  return card("cover", "Its picture", image);
}

/** If it is too tall for the window, its picture counts for more than its heading. @param {HTMLElement} section */
function reveal(section) {
  for (const part of [section, section.querySelector(".stage, figure")]) part?.scrollIntoView({ block: "nearest" });
}

/** The card that the address names. @param {Record<"frames" | "replay" | "plots", HTMLElement | null | undefined>} cards */
function linkedCard({ frames, replay, plots }) {
  if (frames && (routed("frame") || routed("zoom"))) return frames;
  return (routed("step") && replay) || (routed("body") && plots) || (routed("view") && frames);
}

/** @param {Entry} entry @param {boolean} isLinked It was opened by its address. @param {AbortSignal} until When the page is left. */
export function scenario(entry, isLinked, until) {
  const detail = entry.frames?.length || (entry.stage && entry.path) ? loadDetail(entry) : Promise.resolve(null);
  const cursor = new Cursor(until);
  const replay = entry.replay ? replayCard(entry, cursor, until) : null;
  const [frames, why] = [frameCards(entry, detail, cursor, until), explanation(entry)];
  const plots = plotsCard(entry, detail, replay?.plots, cursor, until);
  const expectations = expectationsCard(entry);
  const isBroken = entry.expectations.length > 0;
  const evidence = (/** @type {Child} */ main, /** @type {Child[]} */ ...aside) =>
    aside.some(Boolean) ? h("div", "evidence", main, h("div", "aside", aside)) : main;

  const linked = isLinked && linkedCard({ frames: frames?.pictures, replay: replay?.section, plots: plots?.section });
  // Each card has its height only once it is filled.
  Promise.all([frames?.ready, replay?.plots, plots?.ready]).then(() => {
    if (linked && !until.aborted) requestAnimationFrame(() => reveal(linked));
  });
  return [
    scenarioHead(entry),
    errorCard(entry),
    chain(entry),
    replay
      ? [
          evidence(replay.section, why, isBroken && expectations, entry.status !== "new" && frames?.glance),
          plots?.section,
          frames && evidence(frames.pictures, frames.facts),
        ]
      : [isBroken && expectations, frames ? evidence(frames.pictures, why, frames.facts) : why, plots?.section],
    coverCard(entry),
    healthCard(entry),
    valuesCard(detail, cursor, until),
    benchCard(entry),
    acceptOne(entry),
    h(
      "div",
      "columns",
      !isBroken && expectations,
      nearMissesCard([entry]),
      warningsCard([entry]),
      !entry.bench && hotPaths(entry.timings_ms),
      workCard(entry),
    ),
  ];
}

/** For a link that was made from another run's report. @param {string} name */
export function noSuchScenario(name) {
  return h(
    "div",
    "head",
    h("h1", "", "No such scenario"),
    h("p", "", "This run has no ", named(name), ". ", h("a", { href: "#" }, "See what it has.")),
  );
}
