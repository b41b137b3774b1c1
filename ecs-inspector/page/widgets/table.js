import { refresh } from "../core/app.js";
import { h } from "../core/dom.js";
import { remembered } from "../core/memory.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "../core/dom.js" */

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(item: T) => Child} cell
 * @property {(item: T) => string | number} [key] What it sorts by.
 * @property {string} [class] `number` aligns it and sorts the largest first. A narrow panel leaves out an `extra`.
 * @property {string} [hint]
 */

/** How each table is sorted, by its id. */
export const orders = remembered("orders", /** @type {Record<string, { by: string, descending: boolean }>} */ ({}));

/**
 * A click sorts one way, the next the other, and the third restores the game's order.
 * @template T
 * @param {string} id
 * @param {Column<T>} column
 */
function heading(id, { title, key, hint, class: style }) {
  const order = orders[id]?.by === title ? orders[id] : undefined;
  const descending = style?.includes("number") ?? false;
  const onclick = () => {
    if (order && order.descending !== descending) delete orders[id];
    else orders[id] = { by: title, descending: order ? !descending : descending };
    refresh();
  };
  const arrow = order && icon(order.descending ? "down" : "up");
  const props = { class: style, title: hint, "aria-sort": order && (order.descending ? "descending" : "ascending") };
  return h("th", props, key ? h("button.plain.sort", { type: "button", onclick }, title, arrow) : title);
}

/**
 * @template T
 * @param {string} id
 * @param {Column<T>[]} columns
 * @param {T[]} items
 */
export function sorted(id, columns, items) {
  const key = columns.find(({ title }) => title === orders[id]?.by)?.key;
  const sign = orders[id]?.descending ? -1 : 1;
  return key ? items.toSorted((a, b) => sign * (Number(key(a) > key(b)) - Number(key(a) < key(b)))) : items;
}

/**
 * @template T
 * @param {string} id
 * @param {Column<T>[]} columns
 * @param {T[]} items In the order to show.
 * @param {(item: T) => Props} rowProps
 */
export function table(id, columns, items, rowProps) {
  const headings = columns.map((column) => heading(id, column));
  const cells = (/** @type {T} */ item) => columns.map((column) => h("td", { class: column.class }, column.cell(item)));
  const rows = items.map((item) => h("tr", rowProps(item), cells(item)));
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}
