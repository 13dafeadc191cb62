// Why a scenario failed, from cause to effect.

import { results } from "./data.js";
import { card, firstFew, h } from "./dom.js";
import { causeOf, counted, named, rounded, sentence } from "./words.js";

const STAGES = ["asset", "physics", "pose", "draw", "pixels"];

/** The verdict in four or five words. @param {Entry} entry */
export function chain(entry) {
  const { grade, changed_inputs: changed, renderer_changed: redrawn, compared } = entry;
  const { stage, step, entities } = causeOf(entry);
  if (!stage) return null;
  const link = (/** @type {string} */ name, /** @type {Child} */ value) =>
    h("div", "", h("dt", "", name), h("dd", "members", value));
  const first = STAGES.indexOf(stage);
  const stages =
    first < 0
      ? h("b", "first", stage)
      : STAGES.map((name, index) =>
          index === first
            ? h("b", "first", name)
            : h("span", { class: index < first ? "same" : "later", "aria-hidden": true }, name),
        );
  return h(
    "dl",
    "card chain",
    grade && link("Grade", h("b", grade === "worse" ? "first" : "", grade)),
    compared && link("Changed inputs", changed.length > 0 ? firstFew(changed, 3, named) : "none"),
    link(first < 0 ? "Stage that failed" : "First stage to differ", h("span", "stages", stages)),
    link("At step", h("b", "", String(step))),
    entities.length > 0 && link("To blame", firstFew(entities, 4, named)),
    typeof redrawn === "boolean" && link("Rendering", redrawn ? h("b", "first", "changed too") : "unchanged"),
  );
}

/** The lines that the terminal shows, less those which have a card of their own. @param {Entry} entry */
export function explanation(entry) {
  const details = entry.details.filter(({ topic }) => topic === "other");
  if (entry.earlier_cause) details.sort((a, b) => Number(a.label === "expect") - Number(b.label === "expect"));
  const index = results.groups.findIndex((group) => group.scenarios.includes(entry.name));
  const group = results.groups[index];
  const href = `#${new URLSearchParams({ scenario: entry.name, cause: String(index + 1), q: "", status: "" })}`;
  return (
    Boolean(details.length > 0 || group) &&
    card(
      "why",
      "What happened",
      h(
        "dl",
        "facts",
        details.map(({ label, lines }) => [
          h("dt", "", label),
          h(
            "dd",
            "",
            lines.map((line) => h("p", "", sentence(line))),
          ),
        ]),
        group && [
          h("dt", "", "shared"),
          h(
            "dd",
            "",
            "with ",
            h("a", { href }, counted(group.scenarios.length - 1, "other")),
            ": ",
            sentence(group.cause),
          ),
        ],
      ),
    )
  );
}

/** Each measure's name and unit, and what its value is multiplied by for that. @type {Record<string, [string, string, number]>} */
const MEASURES = {
  tunnelling: ["Tunnelling", "times", 1],
  energy_gain: ["Energy gained", "J/kg", 1],
  sinking: ["Sinking", "mm", 1000],
  penetration: ["Penetration", "mm", 1000],
  drift: ["Joint drift", "mm", 1000],
  overshoot: ["Past a limit", "°", 1],
  overtravel: ["Past a slider's limit", "mm", 1000],
  jitter: ["Jitter", "mm/s", 1000],
  time_to_rest: ["Time to rest", "s", 1],
};

/** The worst of each measure that is not zero on both sides. @param {Entry} entry */
export function healthCard({ health }) {
  const rows = Object.entries(MEASURES).flatMap(([key, [name, unit, factor]]) => {
    const { value = 0, golden = 0, change = null } = health?.[key] ?? {};
    const [now, then] = [value, golden].map((number) => rounded(Number((number * factor).toFixed(3))));
    if (now === "0" && then === "0") return [];
    const verdict = change && [" ", h("b", change === "worse" ? "first" : "", change)];
    return [[h("dt", "", name), h("dd", "", `${then} → ${now} ${unit}`, verdict)]];
  });
  return rows.length > 0 && card("health", "Health: the golden's, and this run's", h("dl", "facts", rows));
}
