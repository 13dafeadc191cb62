// Makes elements. Text only ever becomes a text node, so no name can be markup.

/** Control characters, and those that turn the writing around. @param {string} text */
const printable = (text) => text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  return child ? [typeof child === "string" ? printable(child) : child] : [];
}

/** @template {Element} E @param {E} element @param {Child[]} children */
export function fill(element, ...children) {
  const all = document.createDocumentFragment();
  for (const node of nodes(children)) all.append(node);
  element.replaceChildren(all);
  return element;
}

/** @template {Element} E @param {E} element @param {Attributes | string} attributes A string is the class. */
export function set(element, attributes) {
  for (const [key, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(key.slice("on".length), value);
    else if (key.startsWith("aria-") ? value === null : !value && value !== 0 && key !== "alt")
      element.removeAttribute(key);
    // The policy forbids the attribute, but not the property.
    else if (key === "style" && element instanceof HTMLElement) element.style.cssText = String(value);
    else element.setAttribute(key, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes | string} attributes @param {Child[]} children
 */
export const h = (tag, attributes = "", ...children) => fill(set(document.createElement(tag), attributes), children);

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes | string} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);
}

/** Of `page.html`. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} label @param {string} key @param {string} hint @param {() => unknown} onclick */
export function keyed(label, key, hint, onclick) {
  const name = /\p{L}/u.test(label) ? null : hint;
  return h(
    "button",
    { "data-key": key, title: `${hint} (${key.trim() || "Space"})`, "aria-label": name, onclick },
    label,
  );
}

/** @param {HTMLElement[]} buttons @param {number} chosen */
export function press(buttons, chosen) {
  buttons.forEach((button, index) => set(button, { "aria-pressed": index === chosen }));
}

/** @param {string} name Its class. @param {Child} title @param {Child[]} children */
export const card = (name, title, ...children) => h("section", `card ${name}`, h("h2", "", title), children);

/**
 * The first few, and a button for the rest.
 * @template T @param {T[]} all @param {number} most @param {(one: T) => Node} show @returns {Child}
 */
export function firstFew(all, most, show) {
  const rest = all.slice(most);
  const onclick = () => {
    const [before, parent] = [more.previousElementSibling, more.parentElement];
    more.replaceWith(...nodes(firstFew(rest, 200, show)));
    (before?.nextElementSibling?.closest("a") ?? parent?.closest("main"))?.focus({ preventScroll: true });
  };
  const more = h("button", { class: "more", onclick }, `${rest.length.toLocaleString("en")} more`);
  return [all.slice(0, most).map(show), rest.length > 0 && more];
}

/** For a screen reader. @param {string} text */
export const announce = (text) => fill(byId("said"), text);

/** @param {Element} element @param {AbortSignal} until @param {() => void} act */
export function onResize(element, until, act) {
  const observer = new ResizeObserver(act);
  observer.observe(element);
  until.addEventListener("abort", () => observer.disconnect());
}
