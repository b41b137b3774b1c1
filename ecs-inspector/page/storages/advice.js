import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { dot, empty, itemName, panel, table } from "../widgets/parts.js";

/** @import { Advice } from "../protocol.js" */

/** @type {Advice | null} */
let shown = null;

export async function loadAdvice() {
  shown = await ask("advice", {});
}

/** @param {Advice["rows"][number]} row */
function rowView({ name, current, recommended, reason, warning }) {
  return h(
    "tr",
    { key: name },
    h("td", {}, h("span.pick", {}, dot(name), itemName(name))),
    h("td", {}, h("code", {}, current, recommended !== current && [" → ", h("strong", {}, recommended)])),
    h("td.prose", {}, warning && h("strong.warning", {}, `${warning} `), reason),
  );
}

export function advice() {
  if (!shown) {
    const how = [
      "Turn on the feature ",
      h("code", {}, "profile"),
      " of ecs-inspector for a strategy for each component.",
    ];
    return panel("Advice", null, empty("The advisor is off", how));
  }
  const rows = shown.rows.filter(({ current, recommended, warning }) => warning || recommended !== current);
  return panel(
    "Advice",
    null,
    rows.length > 0
      ? table(["Component", "Strategy", "Why"], rows.map(rowView))
      : empty("Nothing to change", "Each component has the strategy that suits its use so far."),
    h(
      "details.padded",
      {},
      h("summary", {}, "The whole report, with a declaration to paste"),
      h("pre", {}, shown.report),
    ),
  );
}
