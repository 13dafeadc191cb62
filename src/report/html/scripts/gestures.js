// What the mouse, fingers and arrow keys do to a viewer's stage.

import { set } from "./dom.js";
import { PANE_GAP } from "./paint.js";
import { clamp } from "./words.js";

/** @type {Record<string, Point | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./viewer.js").Viewer} viewer */
export function listen(viewer) {
  const { stage, handle, lens, showing } = viewer;
  /** @type {Map<number, Point>} */
  const held = new Map();
  let [travelled, isSliding] = [0, false];
  /** @param {MouseEvent} event @returns {Point} */
  const inStage = (event) => {
    const { left, top } = stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  /** @param {MouseEvent} event @returns {Point} */
  const inPane = (event) => {
    const [x, y] = inStage(event);
    return [x > lens.pane[0] + PANE_GAP / 2 ? x - lens.pane[0] - PANE_GAP : x, y];
  };
  /** @param {MouseEvent} event */
  const point = (event) => {
    const [x, y] = lens.toImage(inPane(event)).map(Math.floor);
    showing.cursor = x >= 0 && y >= 0 && x < lens.image[0] && y < lens.image[1] ? [x, y] : null;
    viewer.draw();
  };
  /** @param {PointerEvent} event @param {Point} before */
  const drag = (event, before) => {
    const now = inStage(event);
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (/** @type {Point} */ [x, y], /** @type {Point} */ from) => Math.hypot(x - from[0], y - from[1]);
    travelled += apart(now, before);
    held.set(event.pointerId, now);
    if (other) lens.zoom((lens.scale * (apart(now, other) || 1)) / (apart(before, other) || 1), other);
    else if (isSliding) showing.split = clamp(now[0] / stage.clientWidth, 0, 1);
    else lens.pan([now[0] - before[0], now[1] - before[1]]);
  };
  set(stage, {
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0) return;
      // With nothing to pan, the whole image is the slider's handle.
      [travelled, isSliding] = [0, event.target === handle || (!handle.hidden && lens.chosen === null)];
      held.set(event.pointerId, inStage(event));
      stage.setPointerCapture(event.pointerId);
      point(event);
    },
    onpointermove: (/** @type {PointerEvent} */ event) => {
      const before = held.get(event.pointerId);
      if (before) drag(event, before);
      point(event);
    },
    onlostpointercapture: (/** @type {PointerEvent} */ event) => held.delete(event.pointerId),
    onclick: () => showing.view === "flip" && travelled < 4 && viewer.flip(),
    ondblclick: (/** @type {MouseEvent} */ event) => {
      if (showing.view === "flip") return;
      lens.stepZoom(event.shiftKey ? -1 : 1, inPane(event));
      point(event);
    },
    onwheel: (/** @type {WheelEvent} */ event) => {
      // Until the image is clicked, the wheel scrolls the page past it.
      if (!event.ctrlKey && !event.metaKey && !stage.contains(document.activeElement)) return;
      event.preventDefault();
      const turned = clamp(event.deltaY * (event.deltaMode ? 30 : 1), -50, 50);
      lens.zoom(lens.scale * 2 ** (-turned / 100), inPane(event));
      point(event);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const [way, far] = [ARROWS[event.key], event.shiftKey ? 10 : 1];
      if (event.key === "Escape") stage.closest("main")?.focus({ preventScroll: true });
      if (!way || event.altKey || event.metaKey) return;
      event.preventDefault();
      if (event.target === handle) return viewer.slide(0.02 * far * (way[0] - way[1]));
      const from = showing.cursor ?? lens.shownCentre.map(Math.floor);
      const [x, y] = from.map((at, axis) => clamp(at + far * way[axis], 0, lens.image[axis] - 1));
      lens.reveal([x, y]);
      viewer.inspect([x, y]);
    },
  });
}
