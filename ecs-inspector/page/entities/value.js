// A value of any shape, as rows of labels and fields.

import { redraw, refresh } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { count, counted } from "../core/format.js";
import { icon, iconButton } from "../widgets/icons.js";
import { button, error } from "../widgets/parts.js";
import { change, field, idOf, labelOf } from "./field.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Choice, Group, Value } from "../protocol.js" */
/** @import { Spot } from "./field.js" */

/** How many items of each list the game is asked for. The game stops at `most`. */
export const items = { shown: 50, most: 10_000 };

/** Which lists and maps are unfolded, by id. @type {Map<string, boolean>} */
const unfolded = new Map();

/**
 * @param {Spot} spot
 * @param {string} step
 * @returns {Spot}
 */
function inside({ place, path }, step) {
  return { place, path: [...path, step] };
}

/**
 * A vector or a colour fits on one line.
 * @param {Group} group
 */
function isShort({ kind, parts }) {
  const short = (/** @type {[string, Value]} */ [step, part]) =>
    step.length === 1 && part.kind === "scalar" && /^[iuf]\d/.test(part.type);
  return (kind === "tuple" || kind === "struct") && parts.length <= 4 && parts.every(short);
}

/**
 * @param {Spot} spot
 * @param {Value} value
 * @param {string} [label]
 * @param {Child} [tool] Shown at the end of its first line.
 * @returns {Child}
 */
export function valueRows(spot, value, label, tool) {
  const line = (/** @type {Child} */ content) =>
    h(
      "div.line",
      {},
      label !== undefined && h("span.label", { title: label }, label),
      h("div.fields", {}, content),
      tool,
    );
  const nested = (/** @type {Child} */ rows) => h(label === undefined ? "div" : "div.nested", {}, rows);
  const failure = error(idOf(spot));

  if (value.kind === "unit") return label !== undefined && line(h("span.quiet", {}, "()"));
  if (value.kind === "scalar") return [line(field(spot, value)), failure];
  if (value.kind === "choice") {
    const content = inside(spot, value.name);
    if (value.content.kind === "scalar") {
      return [line([chooser(spot, value), field(content, value.content)]), failure, error(idOf(content))];
    }
    return [
      line(chooser(spot, value)),
      failure,
      value.content.kind !== "unit" && nested(valueRows(content, value.content)),
    ];
  }
  if (isShort(value)) {
    const fields = value.parts.map(([step, part]) => [
      value.kind === "struct" && h("span.axis", {}, step),
      part.kind === "scalar" && field(inside(spot, step), part),
    ]);
    return [line(fields), value.parts.map(([step]) => error(idOf(inside(spot, step))))];
  }
  if (value.kind === "struct" || value.kind === "tuple") {
    return [label !== undefined && line(null), nested(partRows(spot, value))];
  }

  const id = idOf(spot);
  const open = unfolded.get(id) ?? value.len <= 8;
  unfolded.set(id, open);
  const onclick = () => {
    unfolded.set(id, !open);
    redraw();
  };
  const size = value.kind === "map" ? counted(value.len, "entry", "entries") : counted(value.len, "item");
  const fold = h(
    "button.plain.fold",
    { type: "button", "aria-expanded": open, onclick },
    icon(open ? "down" : "right"),
    size,
  );
  const push =
    value.kind === "list" && iconButton("plus", `Add an item to ${labelOf(spot)}`, () => change(spot, "push"));
  return [line([fold, push]), failure, open && nested(partRows(spot, value))];
}

/**
 * @param {Spot} spot
 * @param {Group} group
 */
function partRows(spot, { kind, len, parts }) {
  const rows = parts.map(([step, part]) => {
    const here = inside(spot, step);
    const removable = kind === "list" || kind === "map";
    const tool = removable && iconButton("minus", `Delete ${labelOf(here)}`, () => change(spot, { delete: step }));
    return h("div", { key: step }, valueRows(here, part, step, tool));
  });
  const more = () => {
    items.shown = Math.min(items.most, items.shown * 4);
    refresh();
  };
  const left = len - parts.length;
  return [
    rows,
    left > 0 && button(`${count(left)} more`, more, { class: "plain", disabled: items.shown >= items.most }),
  ];
}

/**
 * @param {Spot} spot
 * @param {Choice} choice
 */
function chooser(spot, { name, choices }) {
  const options = [...new Set([...choices, name])].map((choice) => h("option", { key: choice, value: choice }, choice));
  const onchange = (/** @type {Event} */ event) => change(spot, { choose: control(event).value });
  return h("select", { "aria-label": labelOf(spot), value: name, onchange }, options);
}

/**
 * Whether a value has a part at a path.
 * @param {Value | undefined} value
 * @param {string[]} path
 * @returns {boolean}
 */
export function hasPart(value, [step, ...rest]) {
  if (!value || step === undefined) return value !== undefined;
  if (value.kind === "choice") return value.name === step && hasPart(value.content, rest);
  return "parts" in value && hasPart(value.parts.find(([name]) => name === step)?.[1], rest);
}
