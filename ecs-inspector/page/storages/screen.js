import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { bytes, count, sum } from "../core/format.js";
import { canvas } from "../widgets/canvas.js";
import { dot, hue, itemName, meter, numberCell, panel, table } from "../widgets/parts.js";
import { advice, loadAdvice } from "./advice.js";
import { queues } from "./queues.js";
import { loadSlots, mapped, showSlots, slotMap } from "./slots.js";

/** @import { Screen } from "../core/app.js" */
/** @import { Storage, Storages } from "../protocol.js" */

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

/**
 * @param {Storage} storage
 * @param {Storages} all
 */
function row(storage, all) {
  const { name, strategy, limit } = storage;
  const label = name ? [dot(name), itemName(name)] : "All entities";
  const chosen = mapped() === name;
  return h(
    "tr.selectable.tinted",
    { key: `of ${name}`, class: chosen && "chosen", style: hue(name), onclick: () => showSlots(name) },
    h("td", {}, h("button.plain.pick", { type: "button", "aria-pressed": chosen }, label)),
    h("td", {}, h("code", {}, strategy)),
    numberCell(count(storage.count), h("span.quiet", {}, ` / ${count(limit)}`)),
    h("td", {}, meter(storage.count / limit)),
    numberCell(bytes(storage.bytes)),
    h("td.wide", {}, strip(storage, all)),
  );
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
    const listed = [all.entities, ...all.components];
    const reserved = h("span.quiet", {}, `${bytes(sum(listed.map((storage) => storage.bytes)))} reserved`);
    const headings = ["Component", "Strategy", ">Count / limit", "", ">Bytes", `${count(all.slots)} slots used`];
    const rows = listed.map((storage) => row(storage, all));
    return h(
      "div.page.split",
      {},
      h("div.stack", {}, panel("Components", reserved, table(headings, rows)), advice()),
      h("div.stack", {}, slotMap(), queues(all)),
    );
  },
};
