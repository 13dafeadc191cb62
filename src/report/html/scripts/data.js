// The results, and the files that lie beside the page.

import { byId } from "./dom.js";

/** @type {Results} */
export const results = JSON.parse(byId("results").textContent ?? "");

const WORST_FIRST = ["error", "fail", "slower", "new"];
/** @param {Entry} entry */
const rank = (entry) => (WORST_FIRST.indexOf(entry.status) + 5) % 5;

const GRADES = ["worse", "changed", "equivalent"];
/** @param {Entry} entry */
const gradeRank = (entry) => (GRADES.indexOf(entry.grade ?? "") + 4) % 4;

/** The worst first, and then by name. */
export const entries = [...results.scenarios].sort((a, b) => rank(a) - rank(b) || gradeRank(a) - gradeRank(b));

/** "2 worse, 3 changed, 41 equivalent". */
export const grades = GRADES.map((grade) => [entries.filter((entry) => entry.grade === grade).length, grade])
  .filter(([count]) => count)
  .map((parts) => parts.join(" "))
  .join(", ");

/** By status, the worst first. @type {Map<string, number>} */
export const counts = new Map();
for (const { status } of entries) counts.set(status, (counts.get(status) ?? 0) + 1);

/** As the file's name has it. @param {Frame} frame */
export const frameId = (frame) => `${frame.camera}-${String(frame.step).padStart(4, "0")}`;

/** @param {string[]} parts */
const relativeUrl = (parts) => `./${parts.filter(Boolean).map(encodeURIComponent).join("/")}`;

/** Always below the page's folder, wherever that has been moved to. @param {Entry} entry @param {string} file */
function fileUrl(entry, file) {
  return relativeUrl([...entry.name.split("/"), file].filter((part) => !/^\.{1,2}$/.test(part)));
}

/** It lies in the golden, which an artifact may not have. @param {string} picture */
export const coverUrl = (picture) => relativeUrl(picture.split("/"));

/** @param {Entry} entry @param {Frame} frame @param {Role} role */
export const imageUrl = (entry, frame, role) => fileUrl(entry, `${frameId(frame)}.${role}.png`);

/** @param {Entry} entry */
export const loadDetail = (entry) => /** @type {Promise<Detail | null>} */ (loadScript(entry, "detail.js"));

/** Null if the file is missing or damaged. @param {Entry} entry @param {string} file @returns {Promise<unknown>} */
export function loadScript(entry, file) {
  return new Promise((resolve) => {
    /** @type {HTMLScriptElement & {detail?: unknown}} */
    const script = document.createElement("script");
    script.onload = script.onerror = () => {
      script.remove();
      resolve(script.detail ?? null);
    };
    script.src = fileUrl(entry, file);
    document.head.append(script);
  });
}

/** Those that are there. @param {Entry} entry @param {Frame} frame @returns {Promise<Showing["images"]>} */
export async function loadImages(entry, frame) {
  const roles = /** @type {Role[]} */ (Object.keys(frame.images));
  const loading = roles.map(
    (role) =>
      new Promise((resolve) => {
        const image = new Image();
        image.onload = () => resolve([[role, image]]);
        image.onerror = () => resolve([]);
        image.src = imageUrl(entry, frame, role);
      }),
  );
  return Object.fromEntries((await Promise.all(loading)).flat());
}
