// The entities, as a list or as the tree of a relation.

import { ask } from "../core/api.js";
import { orShow, refresh, select, selection } from "../core/app.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { remembered } from "../core/memory.js";
import { icon } from "../widgets/icons.js";
import { hue } from "../widgets/parts.js";
import { Scroller } from "../widgets/scroller.js";
import { enterDetail } from "./detail.js";

/** @import { Filter, Handle, Listing, Row } from "../protocol.js" */

export const query = remembered("query", {
  /** @type {Filter} */
  filter: { have: [], lack: [], tag: "", handle: "" },
  /** The relation whose tree is shown, or nothing for the list. */
  relation: "",
  /** The branches that are open. @type {Handle[]} */
  expanded: [],
});

/** @type {(Listing & { first: number }) | null} */
export let listing = null;

/** The entity that a link led to, if the list has no row for it. @type {Handle | null} */
export let unlisted = null;

const scroller = new Scroller("list");
/** Where the selection was last seen, for the keys to move from. */
let cursor = -1;
/** Whether a key has moved the cursor to a row that has yet to arrive. */
let awaited = false;

/** Shows the start of what a changed query finds. */
export function requery() {
  [cursor, awaited, unlisted] = [-1, false, null];
  scroller.reveal(0);
  refresh();
}

export async function loadList() {
  const find = selection.sought ? selection.entity : null;
  selection.sought = false;
  // A handle that was looked for would hide the row that a link leads to.
  if (find && Number.parseInt(find, 10) !== Number.parseInt(query.filter.handle, 10)) query.filter.handle = "";
  const { filter, relation, expanded } = query;
  const window = scroller.window();
  const request = relation ? ask("tree", { relation, expanded, find, window }) : ask("list", { filter, find, window });
  listing = { ...((await orShow("filter", request)) ?? { total: 0, rows: [], found: null }), first: window.first };
  if (find) follow(find, listing);
  awaited &&= cursor < listing.total;
  if (awaited) selectCursor();
}

/**
 * @param {Handle} entity
 * @param {Listing} answer
 */
function follow(entity, { found, total, opened = [] }) {
  unlisted = found === null ? entity : null;
  query.expanded = [...new Set([...query.expanded, ...opened])];
  if (found === null) return;
  [cursor, awaited] = [found, false];
  scroller.reveal(found, total);
  refresh();
}

function selectCursor() {
  const row = listing?.rows[cursor - listing.first];
  awaited = !row;
  if (row) select(row.entity, false);
}

/** @param {Row} row */
function toggle({ entity }) {
  const others = query.expanded.filter((open) => open !== entity);
  query.expanded = others.length < query.expanded.length ? others : [...others, entity];
  refresh();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  if (!listing?.total) return;
  const { rows, first, total } = listing;
  // Under a loose relation an entity may have two rows.
  if (!awaited && rows[cursor - first]?.entity !== selection.entity) {
    const place = rows.findIndex(({ entity }) => entity === selection.entity);
    if (place >= 0) cursor = first + place;
  }
  const row = rows[cursor - first];
  const page = scroller.rowsOnScreen;
  const move = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: total, Home: -total }[event.key];
  if (move) {
    cursor = Math.max(0, Math.min(total - 1, cursor + move));
    scroller.reveal(cursor);
    selectCursor();
    refresh();
  } else if (row?.branch?.sources && event.key === (row.branch.open ? "ArrowLeft" : "ArrowRight")) {
    toggle(row);
  } else if (event.key === "Enter") {
    enterDetail();
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * @param {Row} row
 * @param {number} place
 */
function rowView(row, place) {
  const { entity, enabled, label, components, branch } = row;
  const chips = components.map((name) => h("span.chip", { title: name, style: hue(name) }, name.split(".").at(-1)));
  const twist = branch?.sources
    ? h("span.twist", { onclick: () => toggle(row) }, icon(branch.open ? "down" : "right"))
    : h("span.twist");
  const props = {
    // By entity, so that a click lands on what was pressed even if the rows shift under it.
    key: `${entity} ${branch?.depth}`,
    id: `row-${place}`,
    role: branch ? "treeitem" : "option",
    class: !enabled && "disabled",
    style: { "--depth": `${Math.min(24, branch?.depth ?? 0)}` },
    "aria-selected": entity === selection.entity,
    "aria-level": branch && branch.depth + 1,
    "aria-expanded": branch?.sources ? branch.open : null,
    onpointerdown: () => {
      [cursor, awaited] = [place, false];
      select(entity, false);
    },
  };
  return h(
    "div.row",
    props,
    branch && twist,
    h("span.handle", {}, entity),
    label && h("span.title", {}, label),
    branch?.sources ? h("span.badge", { title: "Its sources" }, count(branch.sources)) : null,
    !enabled && h("span.badge.warning", {}, "disabled"),
    h("span.chips", {}, chips),
  );
}

export function list() {
  const { total = 0, first = 0, rows = [] } = listing ?? {};
  const active = rows.findIndex(({ entity }) => entity === selection.entity);
  const props = {
    role: query.relation ? "tree" : "listbox",
    "aria-label": "Entity list",
    "aria-activedescendant": active >= 0 && `row-${first + active}`,
    onkeydown,
  };
  const views = rows.map((row, offset) => rowView(row, first + offset));
  return scroller.view(props, total, first, views);
}
