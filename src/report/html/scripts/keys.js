// The keyboard. A key clicks the element that names it in `data-key`, so each does what a pointer could.

import { byId, fill, h } from "./dom.js";

const HELP = {
  Suite: [
    ["j k", "Next and previous scenario"],
    ["g", "Overview"],
    ["/", "Filter; Enter opens the first"],
    ["c C", "Copy the first or second command"],
    ["t", "Light or dark"],
    ["?", "These keys"],
  ],
  Replay: [
    ["Space", "Play or pause; r changes the speed"],
    ["< >", "Previous and next step"],
    ["N n", "Previous and next mark"],
    ["v", "Ghost, side by side, run alone"],
    ["l s", "Colliders, bones"],
    ["f a m", "Focus on the body, see all, follow"],
  ],
  Frames: [
    ["1 2 3 4", "Slider, flip, side by side, heat map"],
    ["[ ]", "Previous and next frame"],
    [", .", "Move the slider"],
    ["x", "Flip by hand"],
    ["o", "Outline what is to blame"],
  ],
  Zoom: [
    ["+ - 0", "In, out, fit"],
    ["z", "To what changed"],
    ["w", "To the pixel that changed most"],
    ["← ↑ ↓ →", "On the image: by a pixel, or ten with Shift"],
  ],
  Plots: [
    ["b", "Next body"],
    ["p", "Next of x, y, z, turn and path"],
    ["← →", "On the plots: by a step"],
  ],
};

export function listenToKeys() {
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  const row = (/** @type {string[]} */ [keys, words]) => [
    h(
      "dt",
      "",
      keys.split(" ").map((key) => h("kbd", "", key)),
    ),
    h("dd", "", words),
  ];
  fill(
    help,
    h(
      "div",
      "",
      Object.entries(HELP).map(([title, rows]) => h("section", "", h("h2", "", title), h("dl", "", rows.map(row)))),
      h("button", { onclick: () => help.close() }, "Close"),
    ),
  );
  help.addEventListener("click", (event) => event.target === help && help.close());
  byId("show-help").addEventListener("click", () => (help.open ? help.close() : help.showModal()));

  addEventListener("keydown", (event) => {
    // Some layouts type brackets with AltGr or Option.
    const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey || (event.altKey && /\w/.test(event.key));
    const takesIt = event.key === " " ? "input[type=search], select, button" : "input[type=search], select";
    const isTyped = event.target instanceof Element && event.target.matches(takesIt);
    if (isCommand || isTyped || (help.open && event.key !== "?")) return;
    const target = document.querySelector(`[data-key="${CSS.escape(event.key === "=" ? "+" : event.key)}"]`);
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    if (!(target instanceof HTMLInputElement)) return target.click();
    // A narrow window has the filter only on the overview.
    if (!target.offsetParent) document.querySelector("a")?.click();
    target.focus();
    target.select();
  });
}
