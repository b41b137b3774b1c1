import { h } from "../core/dom.js";
import { bytes, count, frames } from "../core/format.js";
import { itemName, meter, panel } from "../widgets/parts.js";
import { sorted, table } from "../widgets/table.js";

/** @import { Queue, Storages } from "../protocol.js" */
/** @import { Column } from "../widgets/table.js" */

/**
 * The queue of commands has no name, and is measured in bytes.
 * @param {Queue} queue
 * @param {number | null} amount
 */
function figure({ name }, amount) {
  return amount === null ? "–" : (name ? count : bytes)(amount);
}

/** @param {Queue} queue */
function limit(queue) {
  return h("span.quiet", {}, ` / ${queue.limit === null ? "grows" : figure(queue, queue.limit)}`);
}

/** @param {Queue} queue */
function share({ peak, limit }) {
  return limit ? (peak ?? 0) / limit : 0;
}

/** @type {Column<Queue>[]} */
const COLUMNS = [
  {
    title: "Queue",
    key: ({ name }) => name,
    cell: (queue) =>
      h(
        "span.pick",
        {},
        queue.name ? itemName(queue.name) : ["Commands", h("span.quiet", {}, "whole run")],
        share(queue) >= 1 && h("span.badge.danger", {}, "full"),
      ),
  },
  { title: "This frame", class: "number", key: ({ last }) => last ?? -1, cell: (queue) => figure(queue, queue.last) },
  { title: "Peak / limit", class: "number", key: share, cell: (queue) => [figure(queue, queue.peak), limit(queue)] },
  { title: "", class: "extra", cell: (queue) => (queue.limit ? meter(share(queue)) : null) },
];

/** @param {Storages} storages */
export function queues({ queues: events, commands, span }) {
  const rows = [...sorted("queues", COLUMNS, events), { ...commands, name: "", last: null }];
  const covered = span && h("span.quiet.figure", {}, `peaks of ${frames(span)}`);
  return panel(
    "Queues",
    covered,
    table("queues", COLUMNS, rows, ({ name }) => ({ key: `of ${name}` })),
  );
}
