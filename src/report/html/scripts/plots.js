// The expected and the actual trajectory of each body that left its path, and the error against its tolerance.

import { drawChart } from "./chart.js";
import { nearestTo } from "./cursor.js";
import { loadDetail } from "./data.js";
import { announce, card, fill, h, keyed, onResize, press, svg } from "./dom.js";
import { ARROWS } from "./gestures.js";
import { routed } from "./route.js";
import { extent, linear } from "./scale.js";
import { clamp, distance, rounded } from "./words.js";

const AXES = ["x", "y", "z"];
const CHANNELS = [...AXES, "turn", "path"];
/** The other bodies are in a menu. */
const MOST_TABS = 4;

/** In degrees. The chord keeps small angles exact. @param {number[]} from @param {number[]} to Poses. */
export function turnBetween(from, to) {
  const chord = (/** @type {number} */ sign) => Math.hypot(...[3, 4, 5, 6].map((at) => from[at] + sign * to[at]));
  return (720 / Math.PI) * Math.asin(Math.min(chord(1), chord(-1)) / 2);
}

/** The axes, the one with the greatest `size` first. @param {(axis: number) => number} size */
const axesBy = (size) => [0, 1, 2].sort((a, b) => size(b) - size(a));

/** The one that shows the error best. @param {Plot} plot */
function tellingChannel({ expected, actual, metres, degrees, tolerance }) {
  const [moved, turned] = [Math.max(...metres), Math.max(...degrees)];
  if (!(moved > 0 || turned > 0)) {
    const [least, most] = [0, 1].map((end) => [0, 1, 2].map((axis) => extent(actual.map((pose) => pose[axis]))[end]));
    const widest = axesBy((axis) => most[axis] - least[axis])[0];
    return most[widest] - least[widest] > 1e-3 ? AXES[widest] : "turn";
  }
  // A body that has left its path by a hand's width has turned too, but that is not the news.
  if (moved < 0.05 && turned * tolerance.metres > moved * tolerance.degrees) return "turn";
  return AXES[axesBy((axis) => Math.max(...expected.map((pose, at) => Math.abs(pose[axis] - actual[at][axis]))))[0]];
}

/** @param {Plot} plot @param {string} channel @returns {Pick<Chart, "title" | "lines" | "words" | "across">} */
function trajectoryChart(plot, channel) {
  const lines = (/** @type {(pose: number[], step: number) => Point} */ point) =>
    /** @type {const} */ (["expected", "actual"])
      .filter((kind) => plot[kind].length > 0)
      .map((kind) => ({
        kind,
        points: plot[kind].map((pose, at) => point(pose, plot.steps[at])),
      }));
  const words = (/** @type {number} */ value) => rounded(Number(value.toFixed(5)), 7);
  if (channel === "turn") {
    const turned = lines((pose, step) => [step, turnBetween(plot.expected[0] ?? plot.actual[0], pose)]);
    return { title: "Turn from the start", lines: turned, words: (value) => `${words(Number(value.toFixed(3)))}°` };
  }
  if (channel !== "path") {
    return {
      title: `Position along ${channel}, m`,
      lines: lines((pose, step) => [step, pose[AXES.indexOf(channel)]]),
      words,
    };
  }
  const reach = (/** @type {number} */ axis) => extent([...plot.expected, ...plot.actual].map((pose) => pose[axis]));
  const still = axesBy((axis) => reach(axis)[1] - reach(axis)[0])[2];
  const [right, up] = [
    [2, 1],
    [0, 2],
    [0, 1],
  ][still];
  const title = `Path, m: ${AXES[right]} across, ${AXES[up]} up`;
  return { title, across: AXES[right], lines: lines((pose) => [pose[right], pose[up]]), words };
}

/** @param {Plot} plot @param {string} channel @param {number} partedAt @returns {Chart[]} */
function chartsOf(plot, channel, partedAt) {
  const { steps } = plot;
  const differs = (/** @type {number} */ at) => plot.metres[at] > 0 || plot.degrees[at] > 0;
  const parting = steps.findIndex((step, at) => step >= partedAt && differs(at));
  /** @param {string} title @param {keyof Gap} unit @param {Chart["words"]} words @returns {Chart} */
  const error = (title, unit, words) => {
    const value = plot.tolerance[unit];
    const label = `tolerance ${words(value)}`;
    /** @type {Point[]} */
    const points = plot[unit].map((gap, at) => [steps[at], gap]);
    return { title, steps, parting, words, tolerance: { value, label }, lines: [{ kind: "error", points }] };
  };
  const course = { ...trajectoryChart(plot, channel), steps, parting };
  if (plot.expected.length === 0) return [course];
  return [
    course,
    error("Error in position", "metres", distance),
    error("Error in rotation", "degrees", (degrees) => `${rounded(degrees)}°`),
  ];
}

/** @param {Plots} plots @param {number} partedAt @param {import("./cursor.js").Cursor} cursor @param {AbortSignal} until */
function plotter(plots, partedAt, cursor, until) {
  let plot = plots.of(cursor.body ?? plots.names[0]);
  let channel = tellingChannel(plot);
  /** @type {ReturnType<typeof drawChart>[]} */
  let drawn = [];
  const sample = () => nearestTo(plot.steps, cursor.step);
  const seek = (/** @type {number} */ at) =>
    cursor.seek(plot.steps[clamp(at, 0, plot.steps.length - 1)] ?? cursor.step);
  const point = () => drawn.forEach((chart) => chart.point(sample()));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const way = ARROWS[event.key]?.[0];
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    seek(sample() + way * (event.shiftKey ? 10 : 1));
    announce([...charts.children].map((figure) => figure.lastElementChild?.textContent).join());
  };
  const label = "Plots by step. Arrow keys read their values";
  /** @type {HTMLElement} */
  const charts = h("div", { class: "charts", tabindex: 0, role: "application", "aria-label": label, onkeydown });
  const draw = () => {
    press(bodies, plots.names.indexOf(plot.body));
    press(channels, CHANNELS.indexOf(channel));
    others.value = plot.body;
    const all = plot.steps.length > 0 ? chartsOf(plot, channel, partedAt) : [];
    const figures = all.map(() => h("figure"));
    fill(charts, figures, all.length === 0 && h("p", "absent", "It is never there on both sides."));
    drawn = all.map((chart, index) => {
      const one = drawChart(chart, Math.max(figures[index].clientWidth, 200), seek);
      fill(figures[index], h("figcaption", "", chart.title), one.parts);
      return one;
    });
    point();
  };
  const chooseChannel = (/** @type {number} */ index) => {
    channel = CHANNELS[index % CHANNELS.length];
    draw();
  };
  const nextBody = () => cursor.select(plots.names[(plots.names.indexOf(plot.body) + 1) % plots.names.length]);
  const tabbed = plots.names.slice(0, Math.min(plots.notable, MOST_TABS));
  const bodies = tabbed.map((name) => h("button", { onclick: () => cursor.select(name) }, name));
  /** @type {HTMLSelectElement} */
  const others = h(
    "select",
    { "aria-label": "Body", hidden: tabbed.length === plots.names.length, onchange: () => cursor.select(others.value) },
    plots.names.map((name) => h("option", { value: name }, name)),
  );
  const channels = CHANNELS.map((name, index) => h("button", { onclick: () => chooseChannel(index) }, name));
  cursor.addEventListener("step", point);
  cursor.addEventListener("body", () => {
    plot = plots.of(cursor.body ?? plot.body);
    channel = tellingChannel(plot);
    draw();
  });
  let width = 0;
  // Drawing changes the height, which must not be done while sizes are being told.
  onResize(charts, until, () => width !== (width = charts.clientWidth) && requestAnimationFrame(draw));
  const parts = [
    h("div", "tabs", bodies, others, h("span", "spring"), h("div", "segments", channels)),
    h(
      "div",
      { hidden: true },
      keyed("Body", "b", "Body", nextBody),
      keyed("Plot", "p", "Plot", () => chooseChannel(CHANNELS.indexOf(channel) + 1)),
    ),
    charts,
  ];
  return { parts, draw };
}

/** The few that a result has, for a page without its replay. @param {Detail | null} detail @returns {Plots} */
function plotsOfDetail(detail) {
  const all = detail?.result.plots ?? [];
  const of = (/** @type {string} */ name) => all.find(({ body }) => body === name) ?? all[0];
  return { names: all.map(({ body }) => body), notable: all.length, of };
}

/**
 * @param {Entry} entry @param {Promise<Detail | null>} loading @param {Promise<Plots | null> | undefined} ofReplay
 * @param {import("./cursor.js").Cursor} cursor @param {AbortSignal} until
 */
export function plotsCard({ divergence }, loading, ofReplay, cursor, until) {
  if (!divergence && !ofReplay) return null;
  const section = card("plots", "Trajectories");
  const ready = Promise.all([loading, ofReplay]).then(([detail, replayed]) => {
    if (until.aborted) return;
    const plots = replayed ?? plotsOfDetail(detail);
    if (plots.names.length === 0) {
      const absent = detail ? "No body could be plotted." : "No plots: the scenario's detail.js is missing.";
      return divergence ? section.append(h("p", "absent", absent)) : section.remove();
    }
    if (!replayed) [cursor.body, cursor.step] = [routed("body"), divergence?.worst.step ?? 0];
    const { parts, draw } = plotter(plots, divergence?.step ?? 0, cursor, until);
    section.append(...parts);
    draw();
  });
  return { section, ready };
}

/** @type {Map<Entry, SVGElement>} */
const sketches = new Map();

/** The first culprit's two trajectories, to stand for a failure that has no frame. @param {Entry} entry */
export function sketch(entry) {
  if (!entry.divergence || sketches.has(entry)) return sketches.get(entry);
  const picture = svg("svg", { class: "sketch", viewBox: "0 0 240 135", "aria-hidden": true });
  sketches.set(entry, picture);
  loadDetail(entry).then((detail) => {
    const plot = detail?.result.plots[0];
    if (!plot) return;
    const { lines } = trajectoryChart(plot, tellingChannel(plot));
    const along = (/** @type {number} */ axis) => extent(lines.flatMap(({ points }) => points.map((at) => at[axis])));
    const [x, y] = [linear(along(0), [14, 226]), linear(along(1), [98, 14])];
    const placed = (/** @type {Point[]} */ points) => points.map((at) => [x.place(at[0]), y.place(at[1])]).join(" ");
    fill(
      picture,
      lines.map(({ kind, points }) => svg("polyline", { class: kind, points: placed(points) })),
    );
  });
  return picture;
}
