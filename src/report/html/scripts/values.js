// The expected and the actual course of each of the engine's own values that differs.

import { drawChart } from "./chart.js";
import { nearestTo } from "./cursor.js";
import { card, fill, h, onResize } from "./dom.js";
import { rounded } from "./words.js";

/** @param {ValuePlot} plot @returns {Chart} */
function valueChart(plot) {
  const { name, steps, expected, actual } = plot;
  const lines = /** @type {const} */ (["expected", "actual"]).map((kind) => ({
    kind,
    points: steps.map((step, at) => /** @type {Point} */ ([step, plot[kind][at]])),
  }));
  const parting = steps.findIndex((_, at) => expected[at] !== actual[at]);
  return { title: name, steps, lines, parting, words: (value) => rounded(value, 7) };
}

/** @param {Chart} chart @param {import("./cursor.js").Cursor} cursor @param {AbortSignal} until */
function valueFigure(chart, cursor, until) {
  const figure = h("figure");
  /** @type {ReturnType<typeof drawChart> | undefined} */
  let drawn;
  cursor.addEventListener("step", () => drawn?.point(nearestTo(chart.steps, cursor.step)));
  const draw = () => {
    drawn = drawChart(chart, Math.max(figure.clientWidth, 200), (sample) => cursor.seek(chart.steps[sample]));
    fill(figure, h("figcaption", "", chart.title), drawn.parts);
    drawn.point(Math.max(chart.parting, 0));
  };
  let width = 0;
  // Drawing changes the height, which must not be done while sizes are being told.
  onResize(figure, until, () => width !== (width = figure.clientWidth) && requestAnimationFrame(draw));
  return figure;
}

/**
 * It shows once it is known that there are any.
 * @param {Promise<Detail | null>} loading @param {import("./cursor.js").Cursor} cursor @param {AbortSignal} until
 */
export function valuesCard(loading, cursor, until) {
  const place = h("div", { hidden: true });
  loading.then((detail) => {
    const figures = (detail?.result.value_plots ?? []).map((plot) => valueFigure(valueChart(plot), cursor, until));
    if (figures.length > 0 && !until.aborted) place.replaceWith(card("values", "Values", h("div", "charts", figures)));
  });
  return place;
}
