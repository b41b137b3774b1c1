// What changed between two frames.

import { ask } from "../core/api.js";
import { app, orShow, refresh } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { count, counted, frames } from "../core/format.js";
import { remembered } from "../core/memory.js";
import { notices } from "../core/notices.js";
import { iconButton } from "../widgets/icons.js";
import { button, dot, empty, itemName, link, notice, panel } from "../widgets/parts.js";
import { orders, table } from "../widgets/table.js";
import { pause } from "./transport.js";

/** @import { Change, Changes, Order, Status } from "../protocol.js" */
/** @import { Column } from "../widgets/table.js" */

const PAGE = 100;

/** With no frames typed, it shows what the last frame did. `first` is the row at the top. */
const typed = remembered("changes", { from: "", to: "", search: "", first: 0 });
/** @type {(Changes & { first: number, span: [number, number] }) | null} */
let shown = null;

/**
 * A frame as the page prints it, or without its commas. It is NaN if it is neither.
 * @param {string} text
 */
function parseFrame(text) {
  const digits = text.replaceAll(/[,\s]/g, "");
  return digits === "" ? undefined : /^\d{1,15}$/.test(digits) ? Number(digits) : Number.NaN;
}

/** @param {Status} status */
function chosenFrames({ frame, history }) {
  const to = parseFrame(typed.to) ?? frame;
  return { from: parseFrame(typed.from) ?? Math.max(to - 1, history.frames?.[0] ?? 0), to };
}

/** @param {Status} status */
async function compare(status) {
  const wrong = [typed.from, typed.to].find((text) => Number.isNaN(parseFrame(text)));
  if (wrong) throw new Error(`\`${wrong}\` is no frame; type its number`);
  const [{ from, to }, { search, first }] = [chosenFrames(status), typed];
  /** @type {Order | undefined} */
  const order = orders.changes && { ...orders.changes, by: orders.changes.by === "What" ? "name" : "entity" };
  const answer = await ask("changes", { from, to, search, order, window: { first, rows: PAGE } });
  if (first > 0 && answer.rows.length === 0) turnTo(0);
  return { ...answer, first, span: /** @type {[number, number]} */ ([from, to]) };
}

export async function loadChanges() {
  if (app.status?.paused && app.status.history.frames) {
    shown = await orShow("changes", compare(app.status));
  } else {
    shown = null;
    notices.delete("changes");
  }
}

/** @param {number} first */
function turnTo(first) {
  typed.first = first;
  refresh();
}

/**
 * A value, with the words marked that the other value does not have in the same place.
 * @param {string | null} text
 * @param {string | null} other
 * @param {"del" | "ins"} mark
 */
function marked(text, other, mark) {
  if (text === null) return h("span.quiet", {}, "nothing");
  const [words = [], others = []] = [text, other ?? ""].map((whole) => whole.split(/([\s,:()[\]{}]+)/));
  const parts =
    words.length === others.length
      ? words.map((word, place) => (word === others[place] ? word : h(mark, {}, word)))
      : h(mark, {}, text);
  return h("code", {}, parts);
}

/** @param {Change} change */
function what({ entity, name, before }) {
  const isComponent = entity && app.declaration.components.some((component) => component.name === name);
  if (!name) return h("em", {}, before === null ? "spawned" : "destroyed");
  return h("span.pick", {}, isComponent && dot(name), itemName(name));
}

/** The game sorts them, since the page has only some. @type {Column<Change>[]} */
const COLUMNS = [
  {
    title: "Entity",
    key: ({ entity }) => entity ?? "",
    cell: ({ entity }) => (entity ? link(entity) : h("span.quiet", {}, "resource")),
  },
  { title: "What", key: ({ name }) => name, cell: what },
  { title: "Before", class: "prose value", cell: ({ before, after }) => marked(before, after, "del") },
  { title: "After", class: "prose value", cell: ({ before, after }) => marked(after, before, "ins") },
];

/**
 * @param {"from" | "to" | "search"} part
 * @param {string} label
 * @param {string} placeholder
 */
function box(part, label, placeholder) {
  const oninput = (/** @type {Event} */ event) => {
    typed[part] = control(event).value;
    turnTo(0);
  };
  const kind = part === "search" ? "search" : "frame";
  return h("input", { type: "text", class: kind, "aria-label": label, placeholder, value: typed[part], oninput });
}

/** @param {Status} status */
function body({ paused, history }) {
  if (!history.frames) return empty("No frames are kept", "Comparing two needs the history.");
  if (!paused) return empty("The game is running", button("Pause to compare frames", pause));
  if (!shown) return notice("changes");
  const { total, complete, first, rows, span } = shown;
  if (total === 0) return empty(typed.search ? "No change matches" : "Nothing changed", `In ${frames(span)}.`);
  const more = complete ? "" : ", and more that a filter can find";
  const pager = total > PAGE && [
    h("span.figure", {}, `${count(first + 1)} to ${count(first + rows.length)}`),
    iconButton("left", "Earlier changes", () => turnTo(first - PAGE), { disabled: first === 0 }),
    iconButton("right", "Later changes", () => turnTo(first + PAGE), { disabled: first + PAGE >= total }),
  ];
  const tally = h("span.gap", { id: "tally" }, `${counted(total, "change")} in ${frames(span)}${more}`);
  const rowProps = (/** @type {Change} */ { entity, name, before }) => ({
    key: `${entity} ${name} ${before === null}`,
  });
  return [h("div.pager.quiet", {}, tally, pager), h("div.changes", {}, table("changes", COLUMNS, rows, rowProps))];
}

/** @param {Status} status */
export function changes(status) {
  const { from, to } = chosenFrames(status);
  const tools = [
    box("search", "Filter the changes", "Filter by name or handle"),
    h(
      "span.actions",
      {},
      h("label", {}, "from", box("from", "From frame", count(from || 0))),
      h("label", {}, "to", box("to", "To frame", count(to || 0))),
    ),
  ];
  return panel("Changes", tools, body(status));
}
