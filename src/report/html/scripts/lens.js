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

  /** Where in the pane the image starts. It leaves no gap that it could fill. @returns {Point} */
  get origin() {
    const along = (/** @type {number} */ axis) => {
      const spare = this.pane[axis] - this.image[axis] * this.scale;
      return Math.round(spare > 0 ? spare / 2 : clamp(this.pane[axis] / 2 - this.centre[axis] * this.scale, spare, 0));
    };
    return [along(0), along(1)];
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
    const [x, y] = this.toImage(about);
    this.look(this.centre, scale);
    const [across, down] = this.middle();
    this.centre = [x + (across - about[0]) / this.scale, y + (down - about[1]) / this.scale];
  }

  /** To the next power of two, where every pixel is as wide as the others. @param {1 | -1} way @param {Point} [about] */
  stepZoom(way, about) {
    const power = Math.log2(this.scale);
    const next = 2 ** (way > 0 ? Math.floor(power + 0.2) + 1 : Math.ceil(power - 0.2) - 1);
    this.zoom(way < 0 && this.scale > this.fitting ? Math.max(next, this.fitting) : next, about);
  }

  /** @param {Point} by In the pane. */
  pan([right, down]) {
    const [x, y] = this.toImage(this.middle());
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
