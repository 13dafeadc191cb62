// A camera that turns about a point, and what the mouse, fingers and arrow keys do to it.

import { set } from "./dom.js";
import { ARROWS } from "./gestures.js";
import { addScaled } from "./matrix.js";
import { clamp } from "./words.js";

/** The tangent of half the vertical field of view. */
export const HALF_VIEW = 0.36;

export class Orbit {
  /** @type {Vector} */
  target = [0, 0, 0];
  distance = 5;

  /** @param {Vector} from The way to the camera. */
  constructor([x, y, z]) {
    this.yaw = Math.atan2(x, z);
    // From nearly level, a floor would show as a line.
    this.pitch = clamp(Math.atan2(y, Math.hypot(x, z)), 0.25, 1.2);
  }

  /** Its right, its up, and the way to it. @returns {Vector[]} */
  axes() {
    const [sinYaw, cosYaw] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const [sinPitch, cosPitch] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    return [
      [cosYaw, 0, -sinYaw],
      [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
      [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
    ];
  }

  eye() {
    return addScaled(this.target, this.axes()[2], this.distance);
  }

  /** @param {Ball} ball */
  frame({ centre, radius }) {
    [this.target, this.distance] = [centre, (1.15 * Math.max(radius, 1e-4)) / HALF_VIEW];
  }

  /** @param {Point} by In heights of the view. */
  turn([right, down]) {
    this.yaw -= 4 * right;
    this.pitch = clamp(this.pitch + 4 * down, -1.55, 1.55);
  }

  /** @param {Point} by In heights of the view. */
  pan([right, down]) {
    const [[across, up], height] = [this.axes(), 2 * HALF_VIEW * this.distance];
    this.target = addScaled(addScaled(this.target, across, -right * height), up, down * height);
  }

  /** @param {number} times */
  zoom(times) {
    this.distance = clamp(this.distance / times, 1e-4, 1e7);
  }
}

/** @param {HTMLElement} stage @param {Orbit} orbit @param {() => void} onMove @param {(at: Point) => void} onClick */
export function listenToOrbit(stage, orbit, onMove, onClick) {
  /** @type {Map<number, Point>} */
  const held = new Map();
  let travelled = 0;
  /** @param {PointerEvent} event @param {Point} before */
  const drag = (event, before) => {
    /** @type {Point} */
    const now = [event.clientX, event.clientY];
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const [right, down] = [0, 1].map((axis) => (now[axis] - before[axis]) / stage.clientHeight);
    travelled += apart(now, before);
    held.set(event.pointerId, now);
    if (other) {
      orbit.zoom((apart(now, other) || 1) / (apart(before, other) || 1));
      orbit.pan([right / 2, down / 2]);
    } else if (event.shiftKey || event.buttons > 1) orbit.pan([right, down]);
    else orbit.turn([right, down]);
    onMove();
  };
  set(stage, {
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      travelled = 0;
      held.set(event.pointerId, [event.clientX, event.clientY]);
      stage.setPointerCapture(event.pointerId);
    },
    onpointermove: (/** @type {PointerEvent} */ event) => {
      const before = held.get(event.pointerId);
      if (before) drag(event, before);
    },
    onlostpointercapture: (/** @type {PointerEvent} */ event) => held.delete(event.pointerId),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    onclick: (/** @type {MouseEvent} */ event) => {
      const { left, top } = stage.getBoundingClientRect();
      if (travelled < 5) onClick([event.clientX - left, event.clientY - top]);
    },
    onwheel: (/** @type {WheelEvent} */ event) => {
      // Until the view is clicked, the wheel scrolls the page past it.
      if (!event.ctrlKey && !event.metaKey && document.activeElement !== stage) return;
      event.preventDefault();
      orbit.zoom(2 ** (-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -50, 50) / 200));
      onMove();
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const way = ARROWS[event.key];
      if (!way || event.altKey || event.metaKey) return;
      event.preventDefault();
      if (event.shiftKey) orbit.zoom(2 ** (-way[1] / 4));
      else orbit.turn([way[0] / 25, way[1] / 25]);
      onMove();
    },
  });
}
