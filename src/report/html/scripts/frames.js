// The frames of a scenario that differ: which is shown, and what was measured in it.

import { acceptFrame } from "./commands.js";
import { nearestTo } from "./cursor.js";
import { frameId, imageUrl, loadImages } from "./data.js";
import { card, fill, firstFew, h, keyed, press } from "./dom.js";
import { valuesOf } from "./pixels.js";
import { note, routed } from "./route.js";
import { Viewer } from "./viewer.js";
import { counted, named, sentence } from "./words.js";

/**
 * One card with the images, one with the words, and a small one to stand beside a replay.
 * @param {Entry} entry @param {Promise<Detail | null>} detail @param {import("./cursor.js").Cursor} cursor
 * @param {AbortSignal} until
 */
export function frameCards(entry, detail, cursor, until) {
  const frames = entry.frames ?? [];
  if (frames.length === 0) return null;
  const [viewer, absent, facts] = [new Viewer(until), h("p", { class: "absent", hidden: true }), card("measured", "")];
  const glance = h("section", { class: "card cover glance", hidden: true });
  let [chosen, turn] = [
    Math.max(
      frames.findIndex((frame) => frameId(frame) === routed("frame")),
      0,
    ),
    0,
  ];

  const show = async () => {
    const [frame, ownTurn] = [frames[chosen], ++turn];
    const isStale = () => ownTurn !== turn || until.aborted;
    press(tabs, chosen);
    fill(
      facts,
      h("h2", "", "In ", named(frameId(frame))),
      h("dl", "facts", frameFacts(entry, frame)),
      acceptFrame(entry, frame),
    );
    const images = await loadImages(entry, frame);
    if (isStale()) return;
    const small =
      images.actual && h("img", { src: images.actual.src, alt: "", onclick: () => pictures.scrollIntoView() });
    fill(glance, h("h2", "", "Nearest frame that differs: ", named(frameId(frame))), small).hidden = !small;
    const lost = Object.keys(frame.images).filter((role) => !(role in images));
    viewer.element.hidden = !images.expected && !images.actual && !images.diff;
    absent.hidden = lost.length === 0 && !viewer.element.hidden;
    fill(
      absent,
      lost.length === 0
        ? "There is no image of this frame."
        : [`Images are missing (${lost.join(", ")}). Keep the folder `, named(entry.name), " beside this page."],
    );
    if (viewer.element.hidden) return;
    viewer.show(images, frame.camera);
    const values = await valuesOf(await detail, frameId(frame));
    if (!isStale()) viewer.know(values);
  };
  const choose = (/** @type {number} */ index) => {
    chosen = (index + frames.length) % frames.length;
    note({ frame: frameId(frames[chosen]) });
    cursor.seek(frames[chosen].step);
    return show();
  };
  cursor.addEventListener("step", () => {
    const own = frames.filter(({ camera }) => camera === frames[chosen].camera);
    const steps = own.map(({ step }) => step);
    const nearest = frames.indexOf(own[nearestTo(steps, cursor.step)]);
    if (nearest === chosen) return;
    chosen = nearest;
    note({ frame: null });
    show();
  });
  const tabs = frames.map((frame, index) => h("button", { onclick: () => choose(index) }, frameId(frame)));
  const ready = show();

  const what = entry.status === "new" ? "to be recorded" : frames.length > 1 ? "differ" : "differs";
  const pictures = card(
    "frames",
    `${counted(frames.length, "frame")} ${what}`,
    h("div", "tabs", tabs),
    h(
      "div",
      { hidden: true },
      keyed("Previous", "[", "Previous", () => choose(chosen - 1)),
      keyed("Next", "]", "Next", () => choose(chosen + 1)),
    ),
    absent,
    viewer.element,
  );
  return { pictures, facts, glance, ready };
}

/** @param {Entry} entry @param {Frame} frame */
function frameFacts(entry, frame) {
  const line = (/** @type {string} */ text) => h("p", "", sentence(text));
  const roles = /** @type {Role[]} */ (["expected", "actual", "diff"]).filter((role) => frame.images[role]);
  const file = (/** @type {Role} */ role) => h("a", { href: imageUrl(entry, frame, role), target: "_blank" }, role);
  // After a body has moved, that its parts are drawn elsewhere is no news.
  const most = entry.divergence ? 1 : 5;
  return [
    [h("dt", "", "measured"), h("dd", "", frame.measured.map(line))],
    frame.fault === "pixels" &&
      frame.entities.length > 0 && [h("dt", "", "to blame"), h("dd", "members", firstFew(frame.entities, 8, named))],
    frame.changes.length > 0 && [h("dt", "", "draw list"), h("dd", "", firstFew(frame.changes, most, line))],
    roles.length > 0 && [h("dt", "", "files"), h("dd", "members", roles.map(file))],
  ];
}
