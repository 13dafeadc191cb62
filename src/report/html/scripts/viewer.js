// Compares one frame's images: the views, the zoom, and the buttons for both.

import { announce, fill, h, keyed, onResize, press, set } from "./dom.js";
import { listen } from "./gestures.js";
import { Lens } from "./lens.js";
import { PANE_GAP, paint, rolesShown } from "./paint.js";
import { changesIn } from "./pixels.js";
import { colourKey, readout } from "./readout.js";
import { note, routed } from "./route.js";
import { clamp, rounded } from "./words.js";

/** @type {[View, string][]} */
const VIEWS = [
  ["slider", "Slider"],
  ["flip", "Flip"],
  ["side", "Side by side"],
  ["heat", "Heat map"],
];
const FLIP_MS = 600;

export class Viewer {
  lens = new Lens();
  /** @type {Showing} */
  showing = { images: {}, view: "slider", split: 0.5, flipped: false, outlined: true, cursor: null, values: null };
  /** @type {ReturnType<typeof changesIn>} */
  changes = null;
  isLoading = true;
  isFlipping = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  noting = 0;
  /** @type {string | null} */
  camera = null;

  canvas = h("canvas");
  handle = h("div", {
    class: "handle",
    role: "slider",
    tabindex: 0,
    "aria-label": "How much of the expected image shows",
  });
  tags = h("div", "tags");
  stage = h(
    "div",
    { class: "stage", tabindex: 0, role: "application", "aria-label": "The frame. Arrow keys read its pixels" },
    this.canvas,
    this.tags,
    this.handle,
  );
  views = VIEWS.map(([view, label], index) => keyed(label, String(index + 1), label, () => this.choose(view)));
  outline = keyed("Outline", "o", "Outline what is to blame", () => {
    this.showing.outlined = !this.showing.outlined;
    this.draw();
  });
  fit = keyed("Fit", "0", "Fit the whole frame", () => this.through((lens) => (lens.chosen = null)));
  finders = [
    keyed("Changes", "z", "Zoom to what changed", () => {
      this.through((lens) => this.changes && lens.frame(this.changes.from, this.changes.to));
    }),
    keyed("Worst pixel", "w", "Zoom to the pixel that changed most", () => {
      if (!this.changes) return;
      const [x, y] = this.changes.worst;
      this.showing.outlined = false;
      this.lens.look([x + 0.5, y + 0.5], 48);
      this.stage.focus();
      this.inspect([x, y]);
    }),
  ];
  values = h("div", "readout");
  colours = h("div", "legend");
  element = h(
    "div",
    "viewer",
    h(
      "div",
      "tools",
      h("div", "segments", this.views),
      this.outline,
      h("span", "spring"),
      this.finders,
      h(
        "div",
        "segments",
        keyed("−", "-", "Zoom out", () => this.through((lens) => lens.stepZoom(-1))),
        this.fit,
        keyed("+", "+", "Zoom in", () => this.through((lens) => lens.stepZoom(1))),
      ),
      h(
        "div",
        { hidden: true },
        keyed("Flip", "x", "Flip", () => this.flip()),
        keyed("Left", ",", "Left", () => this.slide(-0.05)),
        keyed("Right", ".", "Right", () => this.slide(0.05)),
      ),
    ),
    this.stage,
    this.values,
    this.colours,
  );

  /** @param {AbortSignal} until */
  constructor(until) {
    listen(this);
    onResize(this.stage, until, () => this.draw());
    const flipping = setInterval(() => {
      if (!this.isFlipping || this.showing.view !== "flip") return;
      this.showing.flipped = !this.showing.flipped;
      this.draw();
    }, FLIP_MS);
    until.addEventListener("abort", () => [flipping, this.noting].forEach((timer) => clearTimeout(timer)));
  }

  /** Frames of one camera are seen through the same lens. @param {Showing["images"]} images @param {string} camera */
  show(images, camera) {
    const sizes = Object.values(images).map((image) => [image.naturalWidth, image.naturalHeight]);
    const [width, height] = [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis])));
    const [x, y, scale] = ((this.camera === null && routed("zoom")) || "").split(",").map(Number);
    Object.assign(this.showing, { images, cursor: null, values: null });
    if (camera !== this.camera) this.lens.chosen = null;
    [this.lens.image, this.camera] = [[width, height], camera];
    [this.changes, this.isLoading] = [null, true];
    this.views.forEach((button, index) => (button.disabled = !this.offers(VIEWS[index][0])));
    this.showing.view = VIEWS.find(([view]) => view === routed("view") && this.offers(view))?.[0] ?? "slider";
    this.measure();
    if (Number.isFinite(x + y + scale)) this.lens.look([x, y], scale);
    this.draw();
  }

  /** @param {Values | null} values */
  know(values) {
    [this.showing.values, this.changes, this.isLoading] = [values, values && changesIn(values), false];
    this.draw();
  }

  /** @param {View} view */
  offers(view) {
    const { expected, actual, diff } = this.showing.images;
    return Boolean(expected && actual && (view !== "heat" || diff));
  }

  /** @param {View} view */
  choose(view) {
    if (!this.offers(view)) return;
    this.showing.view = view;
    note({ view });
    this.draw();
  }

  /** By hand, from now on. */
  flip() {
    [this.isFlipping, this.showing.flipped] = [false, !this.showing.flipped];
    this.choose("flip");
  }

  /** @param {number} by */
  slide(by) {
    this.showing.split = clamp(this.showing.split + by, 0, 1);
    this.choose("slider");
  }

  /** @param {(lens: Lens) => unknown} change */
  through(change) {
    change(this.lens);
    this.draw();
  }

  /** @param {Point} pixel */
  inspect(pixel) {
    this.showing.cursor = pixel;
    this.draw();
    announce(this.values.textContent ?? "");
  }

  measure() {
    const { stage, lens } = this;
    const panes = this.showing.view === "side" ? 2 : 1;
    stage.style.aspectRatio = `${lens.image[0] * panes} / ${lens.image[1]}`;
    lens.pane = [
      Math.max(Math.floor((stage.clientWidth - (panes - 1) * PANE_GAP) / panes), 1),
      stage.clientHeight || 1,
    ];
  }

  draw() {
    const { showing, lens } = this;
    if (Object.keys(showing.images).length === 0) return;
    set(this.stage, { "data-view": showing.view, "data-zoomed": lens.chosen !== null });
    this.measure();
    paint(this.canvas, showing, lens);
    const roles = rolesShown(showing);
    fill(
      this.tags,
      roles.map((role) => h("span", role, role === "diff" ? "difference" : role)),
    );
    const [percent, hidden] = [100 * showing.split, showing.view !== "slider" || roles.length < 2];
    set(this.handle, { hidden, style: `left: ${percent}%`, "aria-valuenow": Math.round(percent) });
    press(
      this.views,
      VIEWS.findIndex(([view]) => view === showing.view && this.offers(view)),
    );
    set(this.outline, {
      disabled: !showing.images.outline,
      "aria-pressed": showing.outlined && !!showing.images.outline,
    });
    this.finders.forEach((button) => (button.disabled = !this.changes));
    fill(this.fit, lens.chosen === null ? "Fit" : `${rounded(lens.scale, 2)}×`);
    fill(this.values, readout(showing, this.isLoading));
    fill(this.colours, colourKey(showing));
    // Browsers limit how often an address may change.
    clearTimeout(this.noting);
    const zoom = lens.chosen && [...lens.centre, lens.chosen].map((number) => Number(number.toFixed(2))).join();
    this.noting = setTimeout(() => (zoom || null) !== routed("zoom") && note({ zoom: zoom || null }), 200);
  }
}
