// A replay's time: playing, stepping and scrubbing, and a lane of marks for each kind of thing that happened.

import { nearestTo } from "./cursor.js";
import { fill, firstFew, h, keyed, set, svg } from "./dom.js";
import { clamp, sentence } from "./words.js";

const LANES = ["failures", "health", "actions", "breaks", "limits", "contacts"];
const SPEEDS = [1, 0.5, 0.25, 0.1];
/** Marks that would fall on one pixel are drawn once. */
const LANE_PLACES = 1000;

export class Timeline {
  speed = 0;
  /** The last animation frame's time, while it plays. @type {number | null} */
  playedAt = null;

  /**
   * @param {import("./replay_data.js").Replay} replay @param {Mark[]} marks @param {import("./cursor.js").Cursor} cursor
   * @param {AbortSignal} until
   */
  constructor(replay, marks, cursor, until) {
    this.replay = replay;
    this.cursor = cursor;
    // A run that is too short fails at the step after its last.
    const within = marks.map((mark) => ({ ...mark, step: Math.min(mark.step, replay.lastStep) }));
    this.marks = within.toSorted((a, b) => a.step - b.step || LANES.indexOf(a.lane) - LANES.indexOf(b.lane));
    this.marksAt = Map.groupBy(this.marks, ({ step }) => step);
    /** @type {HTMLButtonElement} */
    this.player = keyed("Play", " ", "Play or pause", () => (this.playedAt === null ? this.play() : this.pause()));
    /** @type {HTMLButtonElement} */
    this.pace = keyed("1×", "r", "Speed", () =>
      fill(this.pace, `${SPEEDS[(this.speed = (this.speed + 1) % SPEEDS.length)]}×`),
    );
    /** @type {HTMLInputElement} */
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: replay.lastStep,
      "aria-label": "Step",
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    this.clock = h("output", { class: "clock", "aria-live": "off" });
    this.now = h("div", "now");
    this.lanes = h(
      "div",
      "lanes",
      h("span"),
      this.slider,
      LANES.map((lane) => this.lane(lane)),
    );
    const isThinned = replay.steps.length <= replay.lastStep;
    this.element = h(
      "div",
      "timeline",
      h(
        "div",
        "tools",
        this.player,
        h(
          "div",
          "segments",
          keyed("«", "N", "Previous mark", () => this.goToMark(this.marks.findLast(({ step }) => step < this.step))),
          keyed("‹", "<", "Previous step", () => this.go(this.step - 1)),
          keyed("›", ">", "Next step", () => this.go(this.step + 1)),
          keyed("»", "n", "Next mark", () => this.goToMark(this.marks.find(({ step }) => step > this.step))),
        ),
        this.pace,
        this.clock,
      ),
      this.lanes,
      this.now,
      replay.data.cut && h("p", "faint cut", replay.data.cut),
      isThinned && h("p", "faint", `${replay.steps.length} of its steps are kept, and those between are blended.`),
    );
    cursor.addEventListener("step", () => this.show());
    until.addEventListener("abort", () => this.pause());
    this.show();
  }

  get step() {
    return Math.round(this.cursor.step);
  }

  /** @param {string} name */
  lane(name) {
    const marks = this.marks.filter(({ lane }) => lane === name);
    if (marks.length === 0) return null;
    const places = new Set(marks.map(({ step }) => Math.round((LANE_PLACES * step) / this.replay.lastStep)));
    const under = (/** @type {MouseEvent} */ event) => {
      const { left, width } = strip.getBoundingClientRect();
      const steps = marks.map(({ step }) => step);
      return marks[nearestTo(steps, (this.replay.lastStep * (event.clientX - left)) / width)];
    };
    /** @type {HTMLElement} */
    const strip = h(
      "div",
      {
        class: "lane",
        "data-lane": name,
        onclick: (event) => this.goToMark(under(event)),
        onpointermove: (event) => set(strip, { title: `step ${under(event).step}: ${under(event).words}` }),
      },
      svg(
        "svg",
        {
          viewBox: `0 0 ${LANE_PLACES} 1`,
          preserveAspectRatio: "none",
          role: "img",
          "aria-label": `${marks.length} ${name}`,
        },
        svg("path", { d: [...places].map((place) => `M${place} 0V1`).join("") }),
      ),
    );
    return [h("span", "faint", name), strip];
  }

  /** @param {number} step */
  go(step) {
    this.pause();
    this.cursor.seek(clamp(step, 0, this.replay.lastStep));
  }

  /** @param {Mark | undefined} mark */
  goToMark(mark) {
    if (mark) this.go(mark.step);
  }

  play() {
    if (this.cursor.step >= this.replay.lastStep) this.cursor.seek(0);
    let started = (this.playedAt = performance.now());
    fill(this.player, "Pause");
    const advance = () => {
      if (this.playedAt !== started) return;
      const now = performance.now();
      const steps = (Math.min(now - started, 250) / 1000) * this.replay.data.steps_per_s * SPEEDS[this.speed];
      started = this.playedAt = now;
      this.cursor.seek(Math.min(this.cursor.step + steps, this.replay.lastStep));
      if (this.cursor.step >= this.replay.lastStep) this.pause();
      else requestAnimationFrame(advance);
    };
    requestAnimationFrame(advance);
  }

  pause() {
    if (this.playedAt === null) return;
    this.playedAt = null;
    fill(this.player, "Play");
    this.cursor.seek(this.step);
  }

  show() {
    const { step, replay, cursor } = this;
    this.slider.value = String(step);
    this.lanes.style.setProperty("--at", String(cursor.step / replay.lastStep));
    fill(this.clock, `step ${step} of ${replay.lastStep} · ${(step / replay.data.steps_per_s).toFixed(2)} s`);
    const line = (/** @type {Mark} */ { lane, words, body }) => {
      const onclick = () => replay.moverNamed.has(body) && cursor.select(body);
      return h("p", { "data-lane": lane, onclick }, sentence(words));
    };
    fill(this.now, firstFew(this.marksAt.get(step) ?? [], 20, line));
  }
}
