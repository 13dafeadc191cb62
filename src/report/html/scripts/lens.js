// Zoom and pan: which part of an image a pane shows. Knows nothing of elements.

import { clamp } from "./words.js";

/** Screen pixels to one of the image. */
const MOST_SCALE = 96;

export class Lens {
  /** @type {Point} */ image = [1, 1];
  /** @type {Point} */ pane = [1, 1];
  /** The point of the image that is in the middle of the pane. @type {Point} */ centre = [0, 0];
  /** Null while the whole image is fitted. @type {number | null} */ chosen = null;

  get fitting() {
    return Math.min(this.pane[0] / this.image[0], this.pane[1] / this.image[1]);
  }

  get scale() {
    return this.chosen ?? this.fitting;
  }

  /** The point of the image that is shown in the middle. Some of the image is always in view. @returns {Point} */
  get shownCentre() {
    const along = (/** @type {number} */ axis) => {
      const reach = this.pane[axis] / 2 / this.scale;
      return this.chosen === null ? this.image[axis] / 2 : clamp(this.centre[axis], -reach, this.image[axis] + reach);
    };
    return [along(0), along(1)];
  }

  /** Where in the pane the image starts, in whole pixels so that it is drawn sharp. @returns {Point} */
  get origin() {
    const [x, y] = this.shownCentre.map((centre, axis) => Math.round(this.pane[axis] / 2 - centre * this.scale));
    return [x, y];
  }

  /** @param {Point} inPane @returns {Point} */
  toImage([x, y]) {
    const [left, top] = this.origin;
    return [(x - left) / this.scale, (y - top) / this.scale];
  }

  /** @param {Point} centre @param {number} scale */
  look(centre, scale) {
    const least = Math.min(this.fitting, 1);
    const kept = clamp(scale, least, Math.max(MOST_SCALE, this.fitting));
    [this.centre, this.chosen] = [centre, kept === this.fitting ? null : kept];
  }

  /** What is under `about` stays there. @param {number} scale @param {Point} about */
  zoom(scale, about = this.middle()) {
    // Not by way of `origin`, whose rounding would add up.
    const [right, down] = this.middle().map((middle, axis) => about[axis] - middle);
    const [[x, y], before] = [this.shownCentre, this.scale];
    this.look(this.centre, scale);
    const shift = 1 / before - 1 / this.scale;
    this.centre = [x + right * shift, y + down * shift];
  }

  /** To the next power of two, where every pixel is as wide as the others. @param {1 | -1} way @param {Point} [about] */
  stepZoom(way, about) {
    const power = Math.log2(this.scale);
    const next = 2 ** (way > 0 ? Math.floor(power + 0.2) + 1 : Math.ceil(power - 0.2) - 1);
    this.zoom(way < 0 && this.scale > this.fitting ? Math.max(next, this.fitting) : next, about);
  }

  /** @param {Point} by In the pane. */
  pan([right, down]) {
    const [x, y] = this.shownCentre;
    this.centre = [x - right / this.scale, y - down / this.scale];
  }

  /** Pans no further than it takes to show a pixel. @param {Point} pixel */
  reveal(pixel) {
    const over = (/** @type {number} */ axis) => {
      const start = this.origin[axis] + pixel[axis] * this.scale;
      return clamp(start, 0, this.pane[axis] - this.scale) - start;
    };
    this.pan([over(0), over(1)]);
  }

  /** @param {Point} from @param {Point} to */
  frame(from, to) {
    const scale = 0.8 * Math.min(this.pane[0] / (to[0] - from[0]), this.pane[1] / (to[1] - from[1]));
    this.look([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], Math.max(Math.min(scale, 32), this.fitting));
  }

  /** @returns {Point} */
  middle() {
    return [this.pane[0] / 2, this.pane[1] / 2];
  }
}
