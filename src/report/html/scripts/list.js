// The list of scenarios, and its filters.

import { byId, fill, h, set } from "./dom.js";
import { counts, entries, results } from "./data.js";
import { go, linkTo, note, routed } from "./route.js";
import { clamp, gist, grouped, mark, sentence, statusWord, tally, whereabouts } from "./words.js";

/** More than any screen holds. The rest are made as the list is scrolled. */
const ROWS_AT_ONCE = 100;

/** All that its row, its tile and its verdict say. @param {Entry} entry */
function searchable(entry) {
  const { name, path, status, stage, message, summary, entities, changed_inputs: inputs } = entry;
  const told = [...entry.details.flatMap(({ lines }) => lines), ...entry.warnings.map((warning) => warning.message)];
  const own = [name, path, status, statusWord(status), whereabouts(entry), stage, gist(entry), message, summary];
  // The page shows a name without its backticks.
  return [...own, ...entities, ...inputs, ...told].join("\n").replaceAll("`", "").toLowerCase();
}

const statuses = () => routed("status")?.split(",").filter(Boolean) ?? [];
const chosenGroup = () => results.groups[Number(routed("cause") ?? NaN) - 1];

/** Those that the address lets through. A word after `-` must be absent. */
function filtered() {
  const [words, wanted, group] = [
    routed("q")?.toLowerCase().replaceAll("`", "").match(/\S+/g) ?? [],
    statuses(),
    chosenGroup(),
  ];
  const members = group && new Set(group.scenarios);
  return entries.filter((entry) => {
    if ((wanted.length > 0 && !wanted.includes(entry.status)) || (members && !members.has(entry.name))) return false;
    const text = words.length > 0 ? searchable(entry) : "";
    return words.every((word) => (/^-./.test(word) ? !text.includes(word.slice(1)) : text.includes(word)));
  });
}

export class List {
  /** @type {HTMLInputElement} */
  search = h("input", {
    type: "search",
    placeholder: "Filter by name, body or file",
    "aria-label": "Filter",
    "data-key": "/",
    oninput: () => this.narrow({ q: this.search.value }),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && this.shown[0]) go(linkTo(this.shown[0]));
      if (event.key === "Enter" || event.key === "Escape") byId("main").focus({ preventScroll: true });
    },
  });
  chips = [...counts].map(([status, count]) => {
    const others = () => statuses().filter((other) => other !== status);
    const onclick = () =>
      this.narrow({ status: [...others(), ...(statuses().includes(status) ? [] : [status])].join() });
    return h("button", { value: status, onclick }, set(mark(status), { "aria-hidden": true }), tally(status, count));
  });
  caption = h("div", { class: "caption", role: "status" });
  /** @type {HTMLElement} */
  rows = h("div", {
    class: "rows",
    onscroll: () => this.rows.scrollHeight - this.rows.scrollTop < 3 * innerHeight && this.extend(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      this.step(event.key === "ArrowDown" ? 1 : -1);
    },
  });
  /** @type {Entry[]} */
  shown = [];

  /** @param {() => void} onNarrow */
  constructor(onNarrow) {
    this.onNarrow = onNarrow;
    fill(byId("list"), h("div", "filters", this.search, h("div", "chips", this.chips), this.caption), this.rows);
  }

  /** @param {import("./route.js").Changes} changes */
  narrow(changes) {
    note(changes);
    this.update();
    this.onNarrow();
  }

  /** Follows the address. */
  update() {
    const [shown, group, hadFocus] = [filtered(), chosenGroup(), this.rows.contains(document.activeElement)];
    if (this.search.value !== (routed("q") ?? "")) this.search.value = routed("q") ?? "";
    this.chips.forEach((chip) => set(chip, { "aria-pressed": statuses().includes(chip.value) }));
    const onclick = () => {
      this.narrow({ q: null, status: null, cause: null });
      this.search.focus();
    };
    fill(
      this.caption,
      Boolean(group || routed("q") || routed("status")) && [
        h("span", "", `${grouped(shown.length)} of ${grouped(entries.length)}`, group && [": ", sentence(group.cause)]),
        h("button", { class: "more", onclick }, "Show all"),
      ],
    );
    if (shown.length !== this.shown.length || shown.some((entry, index) => entry !== this.shown[index])) {
      this.shown = shown;
      fill(this.rows).scrollTop = 0;
    }
    const current = this.current();
    if (this.rows.childElementCount <= Math.max(current, 0)) this.extend(current);
    // One stop for the Tab key, however long the list.
    const stop = /** @type {HTMLElement | undefined} */ (this.rows.children[Math.max(current, 0)]);
    this.rows.querySelectorAll("[tabindex='0']").forEach((row) => set(row, { tabindex: -1, "aria-current": null }));
    if (stop) set(stop, { tabindex: 0, "aria-current": current < 0 ? null : "page" });
    if (current >= 0) stop?.scrollIntoView({ block: "nearest" });
    if (hadFocus) stop?.focus();
  }

  current() {
    const name = routed("scenario");
    return this.shown.findIndex((entry) => entry.name === name);
  }

  extend(beyond = 0) {
    const made = this.rows.childElementCount;
    for (const entry of this.shown.slice(made, Math.max(made, beyond) + ROWS_AT_ONCE)) {
      const words = [h("b", "", entry.name), h("span", "faint", sentence(gist(entry)))];
      this.rows.append(h("a", { href: linkTo(entry), tabindex: -1, title: entry.name }, mark(entry.status), words));
    }
  }

  /** @param {number} by */
  step(by) {
    const next = clamp(this.current() + by, 0, this.shown.length - 1);
    if (this.shown[next] && next !== this.current()) go(linkTo(this.shown[next]));
  }
}
