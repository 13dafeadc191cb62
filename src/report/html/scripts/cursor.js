// The step and the body that a scenario's page is at. The replay, the plots and the frames all follow it, and move it.

import { note } from "./route.js";

/** Browsers limit how often an address may change. */
const NOTING_MS = 200;

export class Cursor extends EventTarget {
  /** While the replay plays, it lies between two. */
  step = 0;
  /** A body or a track. @type {string | null} */
  body = null;
  noting = 0;

  /** @param {AbortSignal} until When the page is left. */
  constructor(until) {
    super();
    until.addEventListener("abort", () => clearTimeout(this.noting));
  }

  /** @param {number} step */
  seek(step) {
    if (step === this.step) return;
    this.step = step;
    this.dispatchEvent(new Event("step"));
    clearTimeout(this.noting);
    this.noting = setTimeout(() => note({ step: String(Math.round(step)) }), NOTING_MS);
  }

  /** @param {string} body */
  select(body) {
    this.body = body;
    note({ body });
    this.dispatchEvent(new Event("body"));
  }
}

/** The index of the one that is nearest to a step. @param {number[]} steps @param {number} step */
export function nearestTo(steps, step) {
  let nearest = 0;
  steps.forEach((other, index) => {
    if (Math.abs(other - step) < Math.abs(steps[nearest] - step)) nearest = index;
  });
  return nearest;
}
