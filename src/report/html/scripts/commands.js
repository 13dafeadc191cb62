// The commands to run next, ready to be copied.

import { announce, card, fill, h } from "./dom.js";
import { entries, frameId } from "./data.js";
import { counted } from "./words.js";

/** @param {string} text */
const shellWord = (text) => (/^[\p{L}\p{N}/._+:=-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** Where the page is now, which is not where it was written if it came from CI. */
function ownFolder() {
  if (location.protocol !== "file:") return "DOWNLOADED_FOLDER";
  const folder = new URL(".", location.href);
  const path = folder.pathname.replace(/(%[0-9a-f]{2})+/gi, (bytes) => new URLSearchParams(`=${bytes}`).get("") ?? "");
  return shellWord((folder.host && `//${folder.host}`) + path.replace(/^\/(?=\w:\/)|(?<=.)\/$/g, ""));
}

/** @param {string} label @param {string} text @param {string} [key] */
export function command(label, text, key) {
  const code = h("code", "", text);
  const onclick = async () => {
    // Where there is no clipboard, the text is at least left selected.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    if (!copied) getSelection()?.selectAllChildren(code);
    const outcome = copied ? "Copied" : "Selected";
    fill(button, outcome);
    announce(outcome);
    setTimeout(() => fill(button, "Copy"), 1500);
  };
  const title = key ? `Copy (${key})` : "Copy";
  const button = h("button", { "data-key": key, title, "aria-label": `Copy: ${label}`, onclick }, "Copy");
  return h("div", "command", h("span", "faint", label), h("div", "", code, button));
}

/** @param {Entry["invocation"]} invocation @param {string} verb */
const opening = ({ program, goldens }, verb) => [program, verb, ...(goldens === null ? [] : ["--goldens", goldens])];

export function pruneCommand() {
  const invocation = entries[0]?.invocation ?? { program: "simtest", goldens: null };
  return command("To delete", opening(invocation, "prune").map(shellWord).join(" "));
}

/** @param {Entry} entry @param {string} verb @param {boolean} isAll */
function fromHere({ invocation, path, name, is_case: isCase }, verb, isAll) {
  const words = opening(invocation, verb);
  // A word that starts with a hyphen would be taken for a flag.
  if (!isAll && path !== null) words.push(path.startsWith("-") ? `./${path}` : path);
  if (!isAll && isCase) words.push(...(name.startsWith("-") ? [`--filter=${name}`] : ["--filter", name]));
  return `${words.map(shellWord).join(" ")} --from ${ownFolder()}`;
}

/** @param {Entry} entry */
export function acceptOne(entry) {
  const { accept, pending, expectations } = entry;
  if (expectations.length > 0)
    return h("p", "faint", "It cannot be accepted: first meet the expectations, or change them.");
  return (
    accept &&
    card(
      "accept",
      "If this is right, accept it",
      h(
        "div",
        "commands",
        command("By running it again", accept, "c"),
        pending && command("From this output, with no rerun", fromHere(entry, "accept", false), "C"),
      ),
    )
  );
}

/** One frame can be taken alone only if nothing but frames differs. @param {Entry} entry @param {Frame} frame */
export function acceptFrame(entry, frame) {
  const isOneOfSeveral = entry.pending && ["draw", "pixels"].includes(entry.stage ?? "") && entry.frames?.length !== 1;
  const option = shellWord(`--frame=${frameId(frame)}`);
  return isOneOfSeveral && command("To accept this frame alone", `${fromHere(entry, "accept", false)} ${option}`);
}

export function acceptAll() {
  const pending = entries.filter((entry) => entry.pending);
  const first = pending[0];
  return (
    first &&
    card(
      "accept",
      `${counted(pending.length, "golden")} to accept`,
      command("One at a time", fromHere(first, "review", true), "c"),
      command("All of them, with no rerun", fromHere(first, "accept", true), "C"),
    )
  );
}
