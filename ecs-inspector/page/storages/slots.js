// A map of the slots, in rows, that shows which have a component, which are alive without it, and which are holes.

import { ask } from "../core/api.js";
import { act, app, orShow, refresh } from "../core/app.js";
import { h } from "../core/dom.js";
import { count, counted } from "../core/format.js";
import { remembered } from "../core/memory.js";
import { canvas, picking } from "../widgets/canvas.js";
import { iconButton } from "../widgets/icons.js";
import { empty, hue, legend, notice, panel } from "../widgets/parts.js";

/** @import { Slots } from "../protocol.js" */
/** @import { Surface } from "../widgets/canvas.js" */

/** A row of single slots is one word of a mask. */
const COLUMNS = 64;
const CELLS = COLUMNS * 48;
/** With so few cells, the rows are half as long and the cells twice as large. */
const FEW = 1024;
const ZOOM = 4;

const state = remembered("slots", {
  component: "",
  /** The part that is shown, or null for all. @type {{ start: number, width: number } | null} */
  zoomed: null,
});
let used = 0;
/** @type {Slots | null} */
let shown = null;
/** @type {{ cell: number | null }} */
const cursor = { cell: null };

export function mapped() {
  return state.component;
}

/** @param {string} name */
export function showSlots(name) {
  state.component = name;
  refresh();
}

/** @param {Slots} slots */
function columnsOf({ alive }) {
  return alive.length <= FEW ? COLUMNS / 2 : COLUMNS;
}

/** The slots to a cell at which all fit. */
function widest() {
  return 2 ** Math.max(0, Math.ceil(Math.log2(used / CELLS)));
}

/** @param {number} slotsUsed */
export async function loadSlots(slotsUsed) {
  used = slotsUsed;
  if (!app.declaration.components.some(({ name }) => name === state.component)) state.component = "";
  if (state.zoomed && state.zoomed.start >= used) state.zoomed = null;
  const { start, width } = state.zoomed ?? { start: 0, width: widest() };
  const cells = Math.min(CELLS, COLUMNS * Math.max(2, Math.ceil((used - start) / width / COLUMNS)));
  shown = await orShow("slots", ask("slots", { component: state.component || null, start, width, cells }));
}

/**
 * @param {number} centre A slot.
 * @param {number} width
 */
function look(centre, width) {
  const row = COLUMNS * Math.max(1, width);
  const span = (row * CELLS) / COLUMNS;
  const start = Math.max(0, Math.ceil(Math.min(centre - span / 2, used - span) / row) * row);
  state.zoomed = width < widest() ? { start, width: Math.max(1, Math.floor(width)) } : null;
  refresh();
}

/** @param {number} slot */
async function openEntity(slot) {
  const filter = { have: [], lack: [], tag: "", handle: `${slot}` };
  const [found] = (await ask("list", { filter, find: null, window: { first: 0, rows: 1 } })).rows;
  if (found) location.assign(`#entities/${found.entity}`);
}

/**
 * @param {Surface} surface
 * @param {Slots} slots
 */
function paint({ context, width, scale, colour }, slots) {
  const { alive, having, width: perCell } = slots;
  const columns = columnsOf(slots);
  const edge = (/** @type {number} */ place) => Math.round((place * width) / columns);
  const colours = ["--hole", "--other", state.component ? "--tint" : "--accent"].map(colour);
  for (const [cell, living] of alive.entries()) {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const [wide, tall] = [edge(column + 1) - edge(column) - scale, edge(row + 1) - edge(row) - scale];
    for (const [layer, amount] of [perCell, living, having[cell] ?? 0].entries()) {
      const filled = Math.ceil((tall * amount) / perCell);
      context.fillStyle = colours[layer] ?? "";
      context.fillRect(edge(column), edge(row) + tall - filled, wide, filled);
    }
    if (cell !== cursor.cell) continue;
    [context.strokeStyle, context.lineWidth] = [colour("--text"), 2 * scale];
    context.strokeRect(edge(column) + scale, edge(row) + scale, wide - 2 * scale, tall - 2 * scale);
  }
}

/** @param {Slots} slots */
function caption({ start, width, alive, having }) {
  const range = (/** @type {number} */ from, /** @type {number} */ slots) =>
    `${count(from)} to ${count(from + slots - 1)}`;
  const [{ cell: hovered }, { component }] = [cursor, state];
  if (hovered === null || hovered >= alive.length)
    return `Slots ${range(start, width * alive.length)}, ${counted(width, "slot")} to a cell`;
  const first = start + hovered * width;
  if (width === 1) return `Slot ${count(first)}: ${alive[hovered] ? "a click or Enter opens its entity" : "free"}`;
  const holders = component && `, ${having[hovered]} with ${component}`;
  return `Slots ${range(first, width)}: ${alive[hovered]} alive${holders}`;
}

export function slotMap() {
  const slots = shown;
  if (!slots || used === 0) return panel("Slots", null, notice("slots") || empty("No slot has been used"));
  const { start, width, alive } = slots;
  const { component, zoomed } = state;
  const columns = columnsOf(slots);
  const rows = alive.length / columns;
  const span = CELLS * width;
  const centre = start + Math.min(span, used - start) / 2;
  const tools = [
    iconButton("left", "Earlier slots", () => look(start, width), { disabled: start === 0 }),
    iconButton("right", "Later slots", () => look(start + span, width), { disabled: start + span >= used }),
    iconButton("minus", "Zoom out", () => look(centre, width * ZOOM), { disabled: !zoomed }),
    iconButton("plus", "Zoom in", () => look(centre, width / ZOOM), { disabled: width === 1 }),
  ];
  const open = (/** @type {number} */ cell) => {
    const slot = start + cell * width;
    return width === 1 ? act("slots", () => openEntity(slot)) : look(slot, width / ZOOM);
  };
  const style = { "aspect-ratio": `${columns} / ${rows}` };
  const props = { class: "map", style, ...picking(cursor, { columns, rows }, open) };
  /** @type {[string, string][]} */
  const filled = component
    ? [
        [component, "var(--tint)"],
        ["without it", "var(--other)"],
      ]
    : [["alive", "var(--accent)"]];
  return panel(
    "Slots",
    tools,
    h(
      "div.padded.tinted",
      { style: hue(component) },
      legend([...filled, ["free", "var(--hole)"]]),
      canvas("A map of the slots", props, (surface) => paint(surface, slots)),
      h("p.quiet", { id: "slots-caption" }, caption(slots)),
    ),
  );
}
