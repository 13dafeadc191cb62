// Numbers, units and names, written one way everywhere.

import { h } from "./dom.js";

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const rounded = (number, digits = 3) => String(Number(number.toPrecision(digits))).replace(/^-/, "−");

/** @param {number} ms */
export const duration = (ms) => (ms < 999.5 ? `${rounded(Number(ms.toFixed(1)))} ms` : `${rounded(ms / 1000)} s`);

/** @param {number} metres */
export function distance(metres) {
  if (metres > 0 && metres < 0.9995e-6) return `${rounded(metres * 1e9)} nm`;
  return metres < 0.9995 ? `${rounded(metres * 1000)} mm` : `${rounded(metres)} m`;
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {string} name */
export const named = (name) => h("code", "", name);

/** A sentence whose names are within backticks. A name may hold backticks itself. @param {string} text */
export function sentence(text) {
  return text.split(/(?<=^|[\s(])`(.+?)`(?=$|[\s,.;:)'?])/s).map((part, index) => (index % 2 ? named(part) : part));
}

/** @param {string} status */
export const statusWord = (status) => ({ fail: "failed", pass: "passed" })[status] ?? status;

/** @param {string} status @param {number} count */
export function tally(status, count) {
  return status === "error" ? counted(count, status) : `${grouped(count)} ${statusWord(status)}`;
}

/** Its shape tells as much as its colour. @param {string} status */
export function mark(status) {
  return h("span", { class: "mark", "data-status": status, role: "img", "aria-label": statusWord(status) });
}

/** What went wrong first: a path may part long before an expectation fails. @param {Entry} entry @returns {Cause} */
export const causeOf = (entry) => entry.earlier_cause ?? entry;

/** An entry in one line. @param {Entry} entry */
export function gist(entry) {
  const { message } = causeOf(entry);
  return entry.error?.message ?? message ?? (entry.status === "new" ? "there is no golden yet" : entry.summary);
}

/** "changed · physics · step 21". @param {Entry} entry */
export function whereabouts(entry) {
  const { stage, step } = causeOf(entry);
  return [entry.grade, stage ?? entry.status, step !== null && `step ${step}`].filter(Boolean).join(" · ");
}
