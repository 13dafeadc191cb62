// What is shown lives in the address, after the `#`, so that any view can be linked to.

/** @typedef {"scenario" | "frame" | "view" | "zoom" | "body" | "step" | "q" | "status" | "cause"} Key */
/** @typedef {Partial<Record<Key, string | null>>} Changes */

/** These last from one scenario to the next. */
const LASTING = ["q", "status", "cause", "view"];

const parameters = (hash = location.hash) => new URLSearchParams(hash.slice(1));

/** @param {Key} key */
export const routed = (key) => parameters().get(key);

/** @param {Entry | {name: string}} entry */
export const linkTo = ({ name }) => `#${new URLSearchParams({ scenario: name })}`;

/** Notes a change that is already on the screen. It makes no step in the history. @param {Changes} changes */
export function note(changes) {
  const all = parameters();
  for (const [key, value] of Object.entries(changes)) {
    if (value) all.set(key, value);
    else all.delete(key);
  }
  history.replaceState(null, "", `#${all}`);
}

/** @param {string} hash */
export function go(hash) {
  const next = parameters(hash);
  const lasting = [...parameters()].filter(([key]) => LASTING.includes(key) && !next.has(key));
  history.pushState(null, "", `#${new URLSearchParams([...next, ...lasting].filter(([, value]) => value))}`);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Calls `show` now, and whenever the address changes. It is told if that was from within the page. @param {(isOwn: boolean) => void} show */
export function follow(show) {
  addEventListener("popstate", (event) => show(!event.isTrusted));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.hash);
  });
  show(false);
}
