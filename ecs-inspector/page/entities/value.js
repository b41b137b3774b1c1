// A value of any shape, as rows of labels and fields.

import { redraw, refresh } from "../core/app.js";
import { h } from "../core/dom.js";
import { focus } from "../core/focus.js";
import { count, counted } from "../core/format.js";
import { icon, iconButton } from "../widgets/icons.js";
import { button, notice } from "../widgets/parts.js";
import { chooser } from "./chooser.js";
import { change, field, idOf, labelOf } from "./field.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Group, Seen, Value } from "../protocol.js" */
/** @import { Spot } from "./field.js" */

/** How many items of each list the game is asked for. The game stops at `most`. */
export const items = { shown: 50, most: 10_000 };

/** Which lists and maps are unfolded, by id. @type {Map<string, boolean>} */
const unfolded = new Map();

/**
 * @param {Spot} spot
 * @param {string} step
 * @param {Seen[]} [list] If the step is into a list.
 * @returns {Spot}
 */
function inside({ place, path, seen }, step, list = []) {
  return { place, path: [...path, step], seen: [...seen, ...list] };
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
  const failure = notice(idOf(spot));

  if (value.kind === "unit") return label !== undefined && line(h("span.quiet", {}, "()"));
  if (value.kind === "scalar") return [line(field(spot, value)), failure];
  if (value.kind === "choice") {
    const content = inside(spot, value.name);
    // The chooser has one place whatever is chosen, and so keeps the focus.
    const beside = value.content.kind === "scalar" && field(content, value.content);
    const below =
      value.content.kind !== "unit" && (beside ? notice(idOf(content)) : nested(valueRows(content, value.content)));
    return [line([chooser(spot, value), beside]), failure, below];
  }
  if (isShort(value)) {
    const fields = value.parts.map(([step, part]) => [
      value.kind === "struct" && h("span.axis", {}, step),
      part.kind === "scalar" && field(inside(spot, step), part),
    ]);
    return [line(fields), value.parts.map(([step]) => notice(idOf(inside(spot, step))))];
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
  return h("div.group", {}, line([fold, push]), failure, open && nested(partRows(spot, value)));
}

/**
 * @param {Spot} spot
 * @param {Group} group
 */
function partRows(spot, { kind, len, parts, marks }) {
  const rows = parts.map(([step, part]) => {
    const here = inside(spot, step, marks && [{ len, marks }]);
    const remove = () => {
      // This button will stand for the next item.
      focus(".group:focus-within:not(:has(.group:focus-within)) .fold");
      return change({ ...spot, seen: here.seen }, { delete: step });
    };
    const removable = kind === "list" || kind === "map";
    const tool = removable && iconButton("minus", `Delete ${labelOf(here)}`, remove);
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
 * Whether a value has a part at a path, in lists that are as long as they were.
 * @param {Value | undefined} value
 * @param {string[]} path
 * @param {Seen[]} seen
 * @returns {boolean}
 */
export function hasPart(value, [step, ...rest], seen) {
  if (!value || step === undefined) return value !== undefined;
  if (value.kind === "choice") return value.name === step && hasPart(value.content, rest, seen);
  if (!("parts" in value) || (value.marks && value.len !== seen[0]?.len)) return false;
  return hasPart(value.parts.find(([name]) => name === step)?.[1], rest, seen.slice(value.marks ? 1 : 0));
}
