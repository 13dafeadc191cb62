// The expected and the actual trajectory of each body that left its path, and the error against its tolerance.

import { drawChart } from "./chart.js";
import { loadDetail } from "./data.js";
import { announce, card, fill, h, keyed, onResize, press, svg } from "./dom.js";
import { ARROWS } from "./gestures.js";
import { note, routed } from "./route.js";
import { extent, linear } from "./scale.js";
import { clamp, distance, rounded } from "./words.js";

const AXES = ["x", "y", "z"];
const CHANNELS = [...AXES, "turn", "path"];

/** In degrees. The chord keeps small angles exact. @param {number[]} from @param {number[]} to Poses. */
function turnBetween(from, to) {
  const chord = (/** @type {number} */ sign) => Math.hypot(...[3, 4, 5, 6].map((at) => from[at] + sign * to[at]));
  return (720 / Math.PI) * Math.asin(Math.min(chord(1), chord(-1)) / 2);
}

/** The axes, the one with the greatest `size` first. @param {(axis: number) => number} size */
const axesBy = (size) => [0, 1, 2].sort((a, b) => size(b) - size(a));

/** The one that shows the error best. @param {Plot} plot */
function tellingChannel({ expected, actual, metres, degrees, tolerance }) {
  const [moved, turned] = [Math.max(...metres), Math.max(...degrees)];
  // A body that has left its path by a hand's width has turned too, but that is not the news.
  if (moved < 0.05 && turned * tolerance.metres > moved * tolerance.degrees) return "turn";
  return AXES[axesBy((axis) => Math.max(...actual.map((pose, at) => Math.abs(pose[axis] - expected[at][axis]))))[0]];
}

/** @param {Plot} plot @param {string} channel @returns {Pick<Chart, "title" | "lines" | "words" | "across">} */
function trajectoryChart(plot, channel) {
  const lines = (/** @type {(pose: number[], step: number) => Point} */ point) =>
    /** @type {const} */ (["expected", "actual"]).map((kind) => ({
      kind,
      points: plot[kind].map((pose, at) => point(pose, plot.steps[at])),
    }));
  const words = (/** @type {number} */ value) => rounded(Number(value.toFixed(5)), 7);
  if (channel === "turn") {
    const turned = lines((pose, step) => [step, turnBetween(plot.expected[0], pose)]);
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

/** @param {Plot} plot @param {string} channel @param {Divergence} divergence @returns {Chart[]} */
function chartsOf(plot, channel, divergence) {
  const { steps } = plot;
  const differs = (/** @type {number} */ at) => plot.metres[at] > 0 || plot.degrees[at] > 0;
  const parting = steps.findIndex((step, at) => step >= divergence.step && differs(at));
  /** @param {string} title @param {keyof Gap} unit @param {Chart["words"]} words @returns {Chart} */
  const error = (title, unit, words) => {
    const value = plot.tolerance[unit];
    const label = `tolerance ${words(value)}`;
    /** @type {Point[]} */
    const points = steps.map((step, at) => [step, plot[unit][at]]);
    return { title, steps, parting, words, tolerance: { value, label }, lines: [{ kind: "error", points }] };
  };
  return [
    { ...trajectoryChart(plot, channel), steps, parting },
    error("Error in position", "metres", distance),
    error("Error in rotation", "degrees", (degrees) => `${rounded(degrees)}°`),
  ];
}

/** @param {Plot[]} plots @param {Divergence} divergence @param {AbortSignal} until */
function plotter(plots, divergence, until) {
  let [chosen, channel, sample] = [0, "", 0];
  /** @type {ReturnType<typeof drawChart>[]} */
  let drawn = [];
  const point = (/** @type {number} */ at) => {
    sample = clamp(at, 0, plots[chosen].steps.length - 1);
    drawn.forEach((chart) => chart.point(sample));
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const way = ARROWS[event.key]?.[0];
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    point(sample + way * (event.shiftKey ? 10 : 1));
    announce(figures.map((figure) => figure.lastElementChild?.textContent).join());
  };
  const figures = [h("figure"), h("figure"), h("figure")];
  const label = "Plots by step. Arrow keys read their values";
  const charts = h(
    "div",
    { class: "charts", tabindex: 0, role: "application", "aria-label": label, onkeydown },
    figures,
  );
  const draw = () => {
    press(bodies, chosen);
    press(channels, CHANNELS.indexOf(channel));
    drawn = chartsOf(plots[chosen], channel, divergence).map((chart, index) => {
      const one = drawChart(chart, Math.max(figures[index].clientWidth, 200), point);
      fill(figures[index], h("figcaption", "", chart.title), one.parts);
      return one;
    });
    point(sample);
  };
  const take = (/** @type {number} */ index) => {
    const plot = plots[(chosen = index % plots.length)];
    channel = tellingChannel(plot);
    const errors = channel === "turn" ? plot.degrees : plot.metres;
    sample = errors.indexOf(Math.max(...errors));
  };
  const chooseBody = (/** @type {number} */ index) => {
    take(index);
    note({ body: plots[chosen].body });
    draw();
  };
  const chooseChannel = (/** @type {number} */ index) => {
    channel = CHANNELS[index % CHANNELS.length];
    draw();
  };
  const bodies = plots.map(({ body }, index) => h("button", { onclick: () => chooseBody(index) }, body));
  const channels = CHANNELS.map((name, index) => h("button", { onclick: () => chooseChannel(index) }, name));
  take(
    Math.max(
      plots.findIndex(({ body }) => body === routed("body")),
      0,
    ),
  );
  let width = 0;
  // Drawing changes the height, which must not be done while sizes are being told.
  onResize(charts, until, () => width !== (width = charts.clientWidth) && requestAnimationFrame(draw));
  return [
    h("div", "tabs", bodies, h("span", "spring"), h("div", "segments", channels)),
    h(
      "div",
      { hidden: true },
      keyed("Body", "b", "Body", () => chooseBody(chosen + 1)),
      keyed("Plot", "p", "Plot", () => chooseChannel(CHANNELS.indexOf(channel) + 1)),
    ),
    charts,
  ];
}

/** @param {Entry} entry @param {Promise<Detail | null>} loading @param {AbortSignal} until */
export function plotsCard({ divergence }, loading, until) {
  if (!divergence) return null;
  const section = card("plots", "Trajectories");
  loading.then((detail) => {
    if (until.aborted) return;
    const plots = detail?.result.plots ?? [];
    const absent = detail ? "No body could be plotted." : "No plots: the scenario's detail.js is missing.";
    section.append(...(plots.length > 0 ? plotter(plots, divergence, until) : [h("p", "absent", absent)]));
  });
  return section;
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
