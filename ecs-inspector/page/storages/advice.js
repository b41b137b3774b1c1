import { ask } from "../core/api.js";
import { act } from "../core/app.js";
import { h } from "../core/dom.js";
import { button, dot, empty, itemName, notice, panel } from "../widgets/parts.js";
import { sorted, table } from "../widgets/table.js";

/** @import { Advice } from "../protocol.js" */
/** @import { Column } from "../widgets/table.js" */

/** @type {Advice | null} */
let shown = null;

export async function loadAdvice() {
  shown = await ask("advice", {});
}

/** @type {Column<Advice["rows"][number]>[]} */
const COLUMNS = [
  { title: "Component", key: ({ name }) => name, cell: ({ name }) => h("span.pick", {}, dot(name), itemName(name)) },
  {
    title: "Strategy",
    class: "prose",
    key: ({ recommended }) => recommended,
    cell: ({ current, recommended }) =>
      h("code", {}, current, recommended !== current && [" → ", h("strong", {}, recommended)]),
  },
  {
    title: "Why",
    class: "prose",
    cell: ({ warning, reason }) => [warning && h("strong.warning", {}, `${warning} `), reason],
  },
];

/**
 * @param {string} what
 * @param {string} caption
 * @param {string} text
 */
function block(what, caption, text) {
  const id = `copy ${what}`;
  const copy = () => act(id, () => navigator.clipboard.writeText(text), { done: () => "Copied." });
  const head = h("div.actions", {}, h("span.quiet.gap", {}, caption), button("Copy", copy, { title: `Copy ${what}` }));
  return h("div.paste", { key: what, role: "group", "aria-label": what }, head, notice(id), h("pre", {}, text));
}

/** @param {Advice["pastes"][number]} paste */
function paste({ layer, text }) {
  if (layer === null) return block("the components", "Paste this over the registry's components:", text);
  return block(`the layer ${layer}`, `Put this for ${layer} in the registry's layers, with any sizes of events:`, text);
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
  const list =
    rows.length > 0
      ? table("advice", COLUMNS, sorted("advice", COLUMNS, rows), ({ name }) => ({ key: name }))
      : empty("Nothing to change", "Each component has the strategy that suits its use so far.");
  const report = h("details", {}, h("summary", {}, "The whole report"), block("the report", "", shown.report));
  const body = h("div.advice", { steady: true }, list, h("div.padded", {}, shown.pastes.map(paste), report));
  return panel("Advice", null, body);
}
