// The card that plays a scenario: its 3D view and its timeline.

import { frameId, loadScript } from "./data.js";
import { card, h } from "./dom.js";
import { Replay } from "./replay_data.js";
import { plotsOfReplay } from "./replay_plots.js";
import { ReplayView } from "./replay_view.js";
import { routed } from "./route.js";
import { Timeline } from "./timeline.js";
import { causeOf, clamp, counted, named } from "./words.js";

/** It opens so many steps before the first difference. */
const LEAD_STEPS = 3;

/** @param {Entry} entry @returns {Mark[]} */
function failuresOf(entry) {
  const { step, message, entities } = causeOf(entry);
  const first = step !== null && message !== null && !entry.expectations.some((own) => own.message === message);
  const all = [...(first ? [{ step, message, entities }] : []), ...entry.expectations];
  return all.map((own) => ({ lane: "failures", step: own.step, words: own.message, body: own.entities[0] ?? "" }));
}

/** Null if its file is missing or damaged. @param {Entry} entry */
async function loadReplay(entry) {
  const data = /** @type {ReplayData | null} */ (await loadScript(entry, "replay.js"));
  return data && Replay.unpack(data).catch(() => null);
}

/**
 * The card, and the plots that the replay has once it is loaded.
 * @param {Entry} entry @param {import("./cursor.js").Cursor} cursor @param {AbortSignal} until
 */
export function replayCard(entry, cursor, until) {
  const waiting = h("div", "stage scene");
  const section = card("replay", entry.facts?.length ? "Before and after" : "Replay", waiting);
  const plots = loadReplay(entry).then((replay) => {
    if (until.aborted) return null;
    if (!replay) {
      waiting.replaceWith(h("p", "absent", "No replay: keep the folder ", named(entry.name), " beside this page."));
      return null;
    }
    const { step, entities } = causeOf(entry);
    const all = plotsOfReplay(replay, entities);
    const linkedFrame = entry.frames?.find((frame) => frameId(frame) === routed("frame"));
    const start = Number(routed("step") ?? linkedFrame?.step ?? (step ?? 0) - LEAD_STEPS);
    cursor.step = clamp(Math.round(start) || 0, 0, replay.lastStep);
    cursor.body = all.names.find((name) => name === routed("body")) ?? all.culprit;
    const view = ReplayView.start(replay, cursor, entities, until);
    const marks = [...failuresOf(entry), ...replay.data.marks];
    const { simplified } = replay.data;
    waiting.replaceWith(
      h(
        "div",
        "",
        view
          ? [view.tools, view.stage]
          : h("p", "absent", "The 3D view needs WebGL 2, which this browser does not give."),
        replay.lastStep > 0 && new Timeline(replay, marks, cursor, until).element,
        view &&
          simplified > 0 &&
          h("p", "faint", `To keep this small, ${counted(simplified, "shape")} became a box or went.`),
      ),
    );
    return all;
  });
  return { section, plots };
}
