// Draws a frame's images on a canvas, as a view and a lens say.

import { valueAt } from "./pixels.js";

/** @typedef {import("./lens.js").Lens} Lens */

export const PANE_GAP = 8;
/** Scales from which lines are drawn between pixels, and values in them. */
const [GRID_SCALE, NUMBERS_SCALE] = [12, 48];

/** The images that a view shows, from the left. @param {Showing} showing @returns {Role[]} */
export function rolesShown({ images, view, flipped }) {
  if (!images.expected || !images.actual) return [images.actual ? "actual" : images.expected ? "expected" : "diff"];
  if (view === "heat") return ["diff"];
  return view === "flip" ? [flipped ? "expected" : "actual"] : ["expected", "actual"];
}

/** @param {HTMLCanvasElement} canvas @param {Showing} showing @param {Lens} lens */
export function paint(canvas, showing, lens) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  const roles = rolesShown(showing);
  const cut = Math.round(showing.split * width);
  roles.forEach((role, index) => {
    const left = showing.view === "side" ? index * (lens.pane[0] + PANE_GAP) : 0;
    const isCut = showing.view === "slider" && roles.length > 1;
    const [from, to] = isCut
      ? [
          [0, cut],
          [cut, width],
        ][index]
      : [left, left + lens.pane[0]];
    pen.save();
    pen.beginPath();
    pen.rect(from, 0, to - from, height);
    pen.clip();
    pen.translate(left + lens.origin[0], lens.origin[1]);
    paintPane(pen, role, showing, lens);
    pen.restore();
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Role} role @param {Showing} showing @param {Lens} lens */
function paintPane(pen, role, { images, outlined, cursor, values }, lens) {
  const { scale } = lens;
  // Only whole pixels that show are drawn: a canvas may refuse an image that is scaled to millions.
  const [left, top] = lens.toImage([0, 0]).map((edge) => Math.max(Math.floor(edge), 0));
  const [right, bottom] = lens.toImage(lens.pane).map((edge, axis) => Math.min(Math.ceil(edge), lens.image[axis]));
  const [across, down] = [right - left, bottom - top];
  pen.imageSmoothingEnabled = scale * devicePixelRatio < 1 || (lens.chosen === null && scale < 2);
  pen.imageSmoothingQuality = "high";
  for (const image of [images[role], outlined && images.outline]) {
    if (image) pen.drawImage(image, left, top, across, down, left * scale, top * scale, across * scale, down * scale);
  }
  if (scale >= GRID_SCALE) {
    pen.fillStyle = "rgb(128 128 128 / 0.3)";
    for (let x = left; x <= right; x++) pen.fillRect(Math.round(x * scale), top * scale, 1, down * scale);
    for (let y = top; y <= bottom; y++) pen.fillRect(left * scale, Math.round(y * scale), across * scale, 1);
  }
  for (let at = 0; values && scale >= NUMBERS_SCALE && at < across * down; at++) {
    paintNumbers(pen, role, values, [left + (at % across), top + Math.floor(at / across)], scale);
  }
  if (cursor) {
    const side = Math.max(scale, 7);
    const [x, y] = cursor.map((edge) => (edge + 0.5) * scale - side / 2);
    for (const [colour, out] of /** @type {const} */ ([
      ["#000", 1.5],
      ["#fff", 0.5],
    ])) {
      pen.strokeStyle = colour;
      pen.strokeRect(x - out, y - out, side + 2 * out, side + 2 * out);
    }
  }
}

/**
 * A pixel's three levels or, on the heat map, how far each has moved.
 * @param {CanvasRenderingContext2D} pen @param {Role} role @param {Values} values @param {Point} pixel
 * @param {number} scale
 */
function paintNumbers(pen, role, values, pixel, scale) {
  const [expected, actual] = [valueAt(values.expected, pixel), valueAt(values.actual, pixel)];
  const moved = expected && actual?.map((level, channel) => level - expected[channel]);
  const levels = role === "diff" ? moved?.some(Boolean) && moved : role === "expected" ? expected : actual;
  if (!levels) return;
  [pen.font, pen.textAlign, pen.textBaseline] = ["11px ui-monospace, monospace", "center", "middle"];
  pen.fillStyle = role === "diff" || 0.3 * levels[0] + 0.6 * levels[1] + 0.1 * levels[2] > 120 ? "#000" : "#fff";
  levels.slice(0, 3).forEach((level, line) => {
    pen.fillText(String(level), (pixel[0] + 0.5) * scale, (pixel[1] + 0.5) * scale + 13 * (line - 1));
  });
}
