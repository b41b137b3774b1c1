import { h } from "../core/dom.js";
import { bytes, count } from "../core/format.js";
import { itemName, meter, numberCell, panel, table } from "../widgets/parts.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Storages } from "../protocol.js" */

/**
 * @param {Child} name
 * @param {{ last?: number, peak: number, limit: number | null }} fill
 * @param {(amount: number) => string} format
 */
function row(name, { last, peak, limit }, format) {
  return h(
    "tr",
    {},
    h("td", {}, name),
    numberCell(last !== undefined && format(last)),
    numberCell(format(peak), h("span.quiet", {}, limit === null ? " / grows" : ` / ${format(limit)}`)),
    h("td", {}, limit ? meter(peak / limit) : null),
  );
}

/** @param {Storages} storages */
export function queues({ queues: events, commands }) {
  const rows = [events.map((queue) => row(itemName(queue.name), queue, count)), row("Commands", commands, bytes)];
  return panel("Queues", null, table(["Queue", ">Last frame", ">Peak / limit", ""], rows));
}
