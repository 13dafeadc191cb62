// The values under the pointer, and the meaning of an image's colours.

import { h } from "./dom.js";
import { valueAt } from "./pixels.js";

/** @param {string} colour */
const swatch = (colour) => h("i", { class: "swatch", style: `background: ${colour}` });

/** @param {string} name @param {Child[]} children */
const reading = (name, ...children) =>
  h("span", { "data-reading": name }, h("span", "faint", name), " ", children, " ");

/** @param {Showing} showing @param {boolean} isLoading */
export function readout({ cursor, values }, isLoading) {
  if (!values)
    return !isLoading && h("span", "faint", "No pixel values: detail.js is missing, or has none for this frame.");
  if (!cursor) return h("span", "faint", "Point at a pixel for its values. Click, then scroll to zoom.");
  const [expected, actual] = [valueAt(values.expected, cursor), valueAt(values.actual, cursor)];
  const channels = [expected, actual].some((value) => value && value[3] < 255) ? 4 : 3;
  const levels = (/** @type {(number | string)[]} */ all) =>
    h(
      "samp",
      "",
      all
        .slice(0, channels)
        .map((level) => String(level).padStart(3))
        .join(" "),
    );
  const side = (/** @type {string} */ name, /** @type {number[] | null} */ value) =>
    value && reading(name, swatch(`rgb(${value.slice(0, 3).join(" ")} / ${value[3] / 255})`), levels(value));
  const moved = expected && actual?.map((level, channel) => level - expected[channel]);
  const signed = moved?.some(Boolean) && moved.map((by) => (by > 0 ? `+${by}` : by));
  return [
    reading("pixel", h("samp", "", cursor.join(", ").padEnd(8))),
    side("expected", expected),
    side("actual", actual),
    moved && reading("change", signed ? h("b", "", levels(signed)) : "none"),
  ];
}

/** The colours are those of `compare/pictures.rs`. @param {Showing} showing */
export function colourKey({ view, outlined, images }) {
  const meaning = (/** @type {string} */ colour, /** @type {string} */ words) => h("span", "", swatch(colour), words);
  return [
    outlined && images.outline && [meaning("#00dcff", "where it was"), meaning("#ff00c8", "where it is")],
    view === "heat" && [
      meaning("#1464be", "within tolerance"),
      meaning("linear-gradient(90deg, #ffe600, #f00)", "beyond it; red from 58 levels"),
    ],
  ];
}
