// The 3D view of a replay: the run, its golden as a ghost or beside it, and the path of the chosen body.

import { fill, h, keyed, onResize, press, set, svg } from "./dom.js";
import { addScaled, dot } from "./matrix.js";
import { HALF_VIEW, Orbit, listenToOrbit } from "./orbit.js";
import { Renderer } from "./renderer.js";
import { MATRIX, entityOf } from "./replay_data.js";

const MODES = ["Ghost", "Side by side", "Run alone"];
const [GHOST, SIDE_BY_SIDE, RUN_ALONE] = [0, 1, 2];
const MOST_PATH_POINTS = 600;

/** Below this, a ghost would only speckle the run. */
const LEAST_STRAY = 5e-4;

/** @param {Shape} shape @param {Float32Array} actual @param {Float32Array} expected Every joint's transform. */
function hasStrayed({ joints: [first, count] }, actual, expected) {
  for (let at = MATRIX * first; at < MATRIX * (first + count); at++) {
    if (!(Math.abs(actual[at] - expected[at]) < LEAST_STRAY)) return true;
  }
  return false;
}

/** With the joints of all other shapes shrunk to nothing. @param {Shape[]} shapes @param {Float32Array} placed */
function onlyOf(shapes, placed) {
  const kept = new Float32Array(placed.length);
  for (const { joints } of shapes) {
    kept.set(placed.subarray(MATRIX * joints[0], MATRIX * (joints[0] + joints[1])), MATRIX * joints[0]);
  }
  return kept;
}

export class ReplayView {
  canvas = h("canvas");
  paths = svg("svg", { class: "paths", "aria-hidden": true });
  tags = h("div", "tags");
  stage = h(
    "div",
    { class: "stage scene", tabindex: 0, role: "application", "aria-label": "The scene in 3D. Arrow keys turn it" },
    this.canvas,
    this.paths,
    this.tags,
  );
  /** @type {Record<Layer | "follow", boolean>} */
  isOn = { art: true, collider: false, skeleton: false, follow: true };
  /** @type {HTMLButtonElement[]} */
  modes = MODES.map((label, mode) => h("button", { onclick: () => this.choose(mode) }, label));
  switches = {
    collider: keyed("Colliders", "l", "Show the colliders", () => this.toggle("collider")),
    skeleton: keyed("Bones", "s", "Show the skeletons", () => this.toggle("skeleton")),
    follow: keyed("Follow", "m", "Move along with the chosen body", () => this.toggle("follow")),
  };
  /** Where the chosen body was when it was last drawn. @type {Vector | null} */
  followed = null;
  /** @type {{body: string | null, sides: [Side, Vector[]][]}} */
  path = { body: null, sides: [] };
  isDue = false;

  /**
   * Null if the browser has no WebGL 2, or refuses it.
   * @param {import("./replay_data.js").Replay} replay @param {import("./cursor.js").Cursor} cursor @param {string[]} blamed @param {AbortSignal} until
   */
  static start(replay, cursor, blamed, until) {
    try {
      return new ReplayView(replay, cursor, blamed, until);
    } catch {
      return null;
    }
  }

  /** @param {import("./replay_data.js").Replay} replay @param {import("./cursor.js").Cursor} cursor @param {string[]} blamed @param {AbortSignal} until */
  constructor(replay, cursor, blamed, until) {
    const gl = this.canvas.getContext("webgl2");
    if (!gl) throw new Error("there is no WebGL 2");
    this.replay = replay;
    this.cursor = cursor;
    this.renderer = new Renderer(gl, replay);
    this.orbit = new Orbit(replay.data.view_from ?? [0.55, 0.45, 0.85]);
    const { shapes } = replay.data;
    this.isOfAsset = shapes.some(({ side }) => side === "expected");
    this.mode = !replay.hasGhost ? RUN_ALONE : this.isOfAsset ? SIDE_BY_SIDE : GHOST;
    const moving = shapes.filter((shape) => replay.moves(shape));
    const lookAtAll = () => {
      this.isOn.follow = false;
      this.lookAt(moving.length > 0 ? moving : shapes, 1.1, [0, replay.lastStep / 2, replay.lastStep]);
    };
    const has = (/** @type {Layer} */ layer) => shapes.some((shape) => shape.layer === layer);
    this.isOn.collider = !has("art");
    this.isOn.skeleton = !has("art") || Boolean(cursor.body?.includes("::") && !this.isOfAsset);
    this.switches.collider.hidden = !has("collider");
    this.switches.skeleton.hidden = !has("skeleton");
    this.switches.follow.hidden = replay.lastStep === 0;
    this.tools = h(
      "div",
      "tools",
      replay.hasGhost && h("div", "segments", this.modes),
      Object.values(this.switches),
      h("span", "spring"),
      keyed("Focus", "f", "Look at the chosen body", () => this.lookAt(this.shapesOfChosen(), 1.2)),
      keyed("All", "a", "Look at all that moves", lookAtAll),
      h(
        "div",
        { hidden: true },
        keyed("View", "v", "View", () => replay.hasGhost && this.choose((this.mode + 1) % MODES.length)),
      ),
    );

    const ofAsset = shapes.filter(({ side, entity }) => side && entity === (blamed[0] ?? entity));
    const culprits = new Set(this.shapesOfChosen().map(({ entity }) => entity));
    if (ofAsset.length > 0) this.lookAt(ofAsset, 1);
    else if (blamed.length > 0 && culprits.size > 0)
      this.lookAt(
        moving.filter(({ entity }) => culprits.has(entity)),
        1.7,
      );
    else lookAtAll();

    const redraw = () => this.redraw();
    listenToOrbit(this.stage, this.orbit, redraw, (at) => this.pick(at));
    onResize(this.stage, until, redraw);
    for (const change of ["step", "body"]) cursor.addEventListener(change, redraw);
    cursor.addEventListener("body", () => (this.followed = null));
    addEventListener("theme", redraw, { signal: until });
    // A browser has room for only a few.
    until.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
  }

  get mover() {
    return this.replay.moverNamed.get(this.cursor.body ?? "") ?? -2;
  }

  shapesOfChosen() {
    const { replay, mover } = this;
    const whole = this.cursor.body && entityOf(this.cursor.body);
    const follows = (/** @type {Shape} */ { joints: [first, count] }) =>
      Array.from({ length: count }, (_, joint) => replay.moverOf(first + joint)).includes(mover);
    return replay.data.shapes.filter((shape) => shape.entity === whole || follows(shape));
  }

  /** @param {Shape[]} shapes @param {number} margin How many times their size. @param {number[]} steps */
  lookAt(shapes, margin, steps = [this.cursor.step]) {
    const balls = steps.flatMap((step) => this.replay.ballOf(shapes, step) ?? []);
    if (balls.length === 0) return;
    const centre = addScaled(balls[0].centre, addScaled(balls[balls.length - 1].centre, balls[0].centre, -1), 0.5);
    const reach = balls.map((ball) => ball.radius + Math.hypot(...addScaled(ball.centre, centre, -1)));
    this.orbit.frame({ centre, radius: margin * Math.max(...reach) });
    this.followed = null;
    this.redraw();
  }

  /** @param {number} mode */
  choose(mode) {
    this.mode = mode;
    this.redraw();
  }

  /** @param {Layer | "follow"} name */
  toggle(name) {
    this.isOn[name] = !this.isOn[name];
    this.redraw();
  }

  /** @returns {Side[]} */
  get panes() {
    return this.mode === SIDE_BY_SIDE ? ["expected", "actual"] : ["actual"];
  }

  /** Once before the next paint, however often it is asked. */
  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.follow();
      this.paint(false);
      this.label();
    });
  }

  follow() {
    const { replay, mover } = this;
    const place = mover < 0 ? null : replay.placeOf(mover, replay.around(this.cursor.step), "actual");
    if (!place?.every(Number.isFinite)) return;
    if (this.isOn.follow && this.followed)
      this.orbit.target = addScaled(addScaled(this.orbit.target, place), this.followed, -1);
    this.followed = place;
  }

  /** @param {boolean} picks */
  paint(picks) {
    const { canvas, renderer, replay, panes, isOn } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(
      (side) => Math.round(side * devicePixelRatio) || 1,
    );
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const themed = (/** @type {Side} */ side) =>
      (getComputedStyle(canvas).getPropertyValue(`--${side}`).match(/\w\w/g) ?? []).map(
        (hex) => parseInt(hex, 16) / 255,
      );
    const [blue, paneWidth] = [themed("expected"), Math.floor(width / panes.length)];
    panes.forEach((side, pane) => {
      const isOf = (/** @type {Side} */ own, /** @type {Batch} */ batch) =>
        isOn[batch.layer] && (batch.side ?? own) === own;
      renderer.startPane(this.orbit, pane * paneWidth, paneWidth);
      renderer.highlight(this.isOfAsset ? -2 : this.mover, themed(side));
      const placed = replay.placedJoints(this.cursor.step, side);
      renderer.pose(placed);
      renderer.draw((batch) => isOf(side, batch) && batch.layer === "art" && !batch.isClear, { picks });
      renderer.draw((batch) => isOf(side, batch) && (batch.layer !== "art" || batch.isClear), { picks });
      if (this.mode !== GHOST || picks) return;
      const isGhost = (/** @type {Batch} */ batch) => isOf("expected", batch) && (batch.moves || batch.side !== null);
      const expected = replay.placedJoints(this.cursor.step, "expected");
      const strayed = replay.data.shapes.filter((shape) => shape.side !== null || hasStrayed(shape, placed, expected));
      renderer.pose(onlyOf(strayed, expected));
      renderer.draw(isGhost, { tint: [...blue, 0.3], isGhost: true });
      // That of the chosen body shows through whatever hides it.
      const chosen = new Set(this.shapesOfChosen());
      renderer.pose(
        onlyOf(
          strayed.filter((shape) => chosen.has(shape)),
          expected,
        ),
      );
      renderer.draw(isGhost, { tint: [...blue, 0.14], isGhost: true, isOnTop: true });
    });
  }

  /** @param {Point} at */
  pick([x, y]) {
    this.paint(true);
    const mover = this.renderer.moverAt([Math.floor(x * devicePixelRatio), Math.floor(y * devicePixelRatio)]);
    this.paint(false);
    const name = this.replay.data.movers[mover]?.name;
    if (name !== undefined) this.cursor.select(name);
  }

  /** The chosen body's paths, over the picture. */
  drawPaths() {
    const { replay, mover, panes, stage } = this;
    if (this.path.body !== this.cursor.body) {
      const every = Math.ceil(replay.steps.length / MOST_PATH_POINTS);
      const samples = mover < 0 || this.isOfAsset ? [] : [...replay.steps.keys()].filter((at) => at % every === 0);
      /** @type {Side[]} */
      const sides = replay.data.samples.has_golden ? ["expected", "actual"] : ["actual"];
      const pathOf = (/** @type {Side} */ side) => samples.map((at) => replay.placeOf(mover, [at, at, 0], side));
      this.path = { body: this.cursor.body, sides: sides.map((side) => [side, pathOf(side)]) };
    }
    const [width, height] = [stage.clientWidth / panes.length, stage.clientHeight];
    const [eye, axes, scale] = [this.orbit.eye(), this.orbit.axes(), Math.min(width, height) / HALF_VIEW / 2];
    const line = (/** @type {Side} */ side, /** @type {Vector[]} */ points) => {
      let [d, isJoined] = ["", false];
      for (const point of points) {
        const [x, y, z] = axes.map((axis) => dot(axis, addScaled(point, eye, -1)));
        const isSeen = z < -this.orbit.distance / 25;
        if (isSeen)
          d += `${isJoined ? "L" : "M"}${(width / 2 - (scale * x) / z).toFixed(1)} ${(height / 2 + (scale * y) / z).toFixed(1)}`;
        isJoined = isSeen;
      }
      return svg("path", { class: side, d });
    };
    const pane = (/** @type {Side} */ own, /** @type {number} */ index) => {
      const shown = this.path.sides.filter(([side]) => side === own || this.mode === GHOST);
      return svg(
        "svg",
        { x: index * width, width, height },
        shown.map(([side, points]) => line(side, points)),
      );
    };
    fill(this.paths, panes.map(pane));
  }

  label() {
    this.drawPaths();
    const names = this.isOfAsset ? { expected: "before", actual: "after" } : { expected: "golden", actual: "this run" };
    /** @type {Side[]} */
    const sides = this.mode === RUN_ALONE ? [] : ["expected", "actual"];
    fill(
      this.tags,
      sides.map((side) => h("span", side, names[side])),
    );
    set(this.stage, { "data-panes": this.panes.length });
    press(this.modes, this.mode);
    for (const [name, button] of Object.entries(this.switches)) {
      set(button, { "aria-pressed": this.isOn[/** @type {Layer} */ (name)] });
    }
  }
}
