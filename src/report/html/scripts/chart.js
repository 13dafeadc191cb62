// Draws one chart as SVG, with a cursor that can be put on any sample.

import { fill, h, svg } from "./dom.js";
import { extent, linear, logarithmic } from "./scale.js";

const CHART_HEIGHT = 190;
const MARGIN = { left: 64, right: 12, top: 20, bottom: 22 };

/** @param {Chart} chart @param {number} width */
function axesOf({ lines, tolerance, across }, width) {
  const [xs, ys] = [0, 1].map((axis) => extent(lines.flatMap(({ points }) => points.map((point) => point[axis]))));
  /** @type {Point[]} */
  const [wide, tall] = [
    [MARGIN.left, width - MARGIN.right],
    [CHART_HEIGHT - MARGIN.bottom, MARGIN.top],
  ];
  const [room, count] = [[wide[1] - wide[0], tall[0] - tall[1]], Math.max(width / 90, 2)];
  /** @param {Point} values @param {number} size @returns {Point} */
  const around = ([least, most], size) => [(least + most - size) / 2, (least + most + size) / 2];
  if (across) {
    const each = 1.1 * Math.max((xs[1] - xs[0]) / room[0], (ys[1] - ys[0]) / room[1]);
    return [linear(around(xs, each * room[0]), wide, count), linear(around(ys, each * room[1]), tall)];
  }
  const steps = linear(xs, wide, count, 1);
  if (!tolerance) return [steps, linear(around(ys, 1.1 * (ys[1] - ys[0])), tall)];
  const limit = tolerance.value || ys[1] / 1000;
  return [steps, logarithmic([limit / 100, Math.max(ys[1], 2 * limit)], tall)];
}

/** @param {Chart} chart @param {number} width @param {(sample: number) => void} onPoint */
export function drawChart(chart, width, onPoint) {
  const { lines, steps, tolerance, across, parting, words } = chart;
  const [x, y] = axesOf(chart, width);
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, CHART_HEIGHT - MARGIN.bottom];
  const placed = lines.map(({ points }) => points.map((point) => [x.place(point[0]), y.place(point[1])]));
  const level = (/** @type {string} */ name, /** @type {number} */ at) =>
    svg("line", { class: name, x1: left, x2: right, y1: at, y2: at });
  const upright = (/** @type {string} */ name, /** @type {number} */ at) =>
    svg("line", { class: name, x1: at, x2: at, y1: top - 4, y2: bottom });
  const label = (/** @type {string} */ name, /** @type {number[]} */ [x, y], /** @type {string} */ text) =>
    svg("text", { class: name, x, y }, text);

  const [own, cursor, figures] = [placed[placed.length - 1], svg("g", "cursor"), h("div", "figures")];
  const [parted, limit] = [own[parting], tolerance && y.place(tolerance.value)];
  const onpointermove = (/** @type {PointerEvent} */ event) => {
    const box = picture.getBoundingClientRect();
    const off = own.map(([x, y]) => Math.hypot(box.left + x - event.clientX, across ? box.top + y - event.clientY : 0));
    onPoint(off.indexOf(Math.min(...off)));
  };
  const picture = svg(
    "svg",
    { width, height: CHART_HEIGHT, role: "img", "aria-label": chart.title, onpointermove },
    limit !== undefined &&
      svg("rect", { class: "within", x: left, y: limit, width: right - left, height: bottom - limit }),
    y.ticks.map((tick) => [level("grid", y.place(tick)), label("end", [left - 6, y.place(tick) + 4], words(tick))]),
    x.ticks.map((tick) => label("middle", [x.place(tick), bottom + 16], across ? words(tick) : String(tick))),
    level("axis", bottom),
    parted && !across && upright("parting", parted[0]),
    lines.map(({ kind }, index) => svg("polyline", { class: kind, points: placed[index].join(" ") })),
    limit !== undefined && [level("limit", limit), label("limit end", [right - 4, limit + 13], tolerance?.label ?? "")],
    parted && [
      across && svg("circle", { class: "parting", cx: parted[0], cy: parted[1], r: 6 }),
      label(
        `parting ${parted[0] > right - 50 ? "end" : "middle"}`,
        [parted[0], top - 9],
        `diverges at step ${steps[parting]}`,
      ),
    ],
    cursor,
  );

  /** @param {number} sample */
  const point = (sample) => {
    // The golden's line may end before the run's.
    const present = lines.filter(({ points }) => sample < points.length);
    const dots = present.map(({ kind, points }) =>
      svg("circle", { class: kind, cx: x.place(points[sample][0]), cy: y.place(points[sample][1]), r: 3.5 }),
    );
    fill(cursor, !across && sample < own.length && upright("", own[sample][0]), dots);
    const value = (/** @type {Point} */ [x, y]) => (across ? `${words(x)}, ${words(y)}` : words(y));
    fill(
      figures,
      present.map(({ kind, points }) =>
        h(
          "span",
          kind,
          h("span", "faint", kind === "error" ? `at step ${steps[sample]}` : kind),
          ` ${value(points[sample])} `,
        ),
      ),
    );
  };
  return { parts: [picture, figures], point };
}
