import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { bytes, count, sum } from "../core/format.js";
import { scrolls } from "../core/memory.js";
import { canvas } from "../widgets/canvas.js";
import { dot, hue, itemName, meter, panel } from "../widgets/parts.js";
import { sorted, table } from "../widgets/table.js";
import { advice, loadAdvice } from "./advice.js";
import { queues } from "./queues.js";
import { loadSlots, mapped, showSlots, slotMap } from "./slots.js";

/** @import { Screen } from "../core/app.js" */
/** @import { Storage, Storages } from "../protocol.js" */
/** @import { Column } from "../widgets/table.js" */

/** @type {Storages | null} */
let shown = null;

/**
 * The used slots from left to right, each bar as high as the share of them that have the component.
 * @param {Storage} storage
 * @param {Storages} all
 */
function strip({ name, strip: cells }, { slots, width: perCell }) {
  return canvas(`The slots of ${name || "the entities"}`, { class: "strip" }, ({ context, width, height, colour }) => {
    context.fillStyle = colour(name ? "--tint" : "--other");
    for (const [cell, having] of cells.entries()) {
      const [left = 0, right = 0] = [cell, cell + 1].map((edge) => Math.round((edge * width) / cells.length));
      const tall = Math.ceil((height * having) / Math.min(perCell, slots - cell * perCell));
      context.fillRect(left, height - tall, right - left, tall);
    }
  });
}

/** @param {Storage} storage */
function label({ name }) {
  const props = { type: "button", "aria-pressed": mapped() === name };
  return h("button.plain.pick", props, name ? [dot(name), itemName(name)] : "All entities");
}

/**
 * @param {Storages} all
 * @returns {Column<Storage>[]}
 */
function columns(all) {
  return [
    { title: "Component", key: ({ name }) => name, cell: label },
    { title: "Strategy", key: ({ strategy }) => strategy, cell: ({ strategy }) => h("code", {}, strategy) },
    {
      title: "Count / limit",
      class: "number",
      key: (storage) => storage.count,
      cell: (storage) => [count(storage.count), h("span.quiet", {}, ` / ${count(storage.limit)}`)],
    },
    { title: "", class: "extra", cell: (storage) => meter(storage.count / storage.limit) },
    {
      title: "Reserved",
      hint: "The memory set aside for it. On the heap, the part that is never written costs only addresses",
      class: "number",
      key: (storage) => storage.bytes,
      cell: (storage) => bytes(storage.bytes),
    },
    { title: `${count(all.slots)} slots used`, class: "wide extra", cell: (storage) => strip(storage, all) },
  ];
}

/** @param {Storage} storage */
function rowProps({ name }) {
  const style = mapped() === name ? "selectable tinted chosen" : "selectable tinted";
  return { key: `of ${name}`, class: style, style: hue(name), onclick: () => showSlots(name) };
}

/** @type {Screen} */
export const storages = {
  title: "Storages",
  async load() {
    [shown] = await Promise.all([ask("storages", {}), loadAdvice()]);
    await loadSlots(shown.slots);
  },
  view() {
    const all = shown;
    if (!all) return null;
    const shape = columns(all);
    const listed = [all.entities, ...sorted("storages", shape, all.components)];
    const reserved = h("span.quiet", {}, `${bytes(sum(listed.map((storage) => storage.bytes)))} reserved`);
    return h(
      "div.page.split",
      { ...scrolls("storages"), tabindex: -1 },
      h("div.stack", {}, panel("Components", reserved, table("storages", shape, listed, rowProps)), advice()),
      h("div.stack", {}, slotMap(), queues(all)),
    );
  },
};
