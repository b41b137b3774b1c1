import { ask } from "../core/api.js";
import { act, redraw, select, selection } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { focus } from "../core/focus.js";
import { counted } from "../core/format.js";
import { notices } from "../core/notices.js";
import { button, empty, notice } from "../widgets/parts.js";
import { detail, enterDetail, loadDetail } from "./detail.js";
import { clearFilter, drawer, filters, isFiltered, loadFilters, setFilter } from "./filters.js";
import { list, listing, loadList, query, unlisted } from "./list.js";

/** @import { Screen } from "../core/app.js" */

function nothingFound() {
  if (query.relation) return empty("Nothing is linked", `No entity has a target in ${query.relation}.`);
  if (isFiltered()) return empty("No entity matches", button("Clear filters", clearFilter));
  return empty("No entities", "They appear here as the game spawns them.");
}

/**
 * Opens what the box names now. The list may still show what it named before.
 * @param {string} handle
 */
function open(handle) {
  return act("open", async () => {
    const filter = { have: [], lack: [], tag: "", handle };
    const [found] = (await ask("list", { filter, find: null, window: { first: 0, rows: 1 } })).rows;
    if (!found) throw new Error(`no live entity is ${handle}`);
    select(found.entity);
    enterDetail();
  });
}

function handleBox() {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const handle = control(event).value.trim();
    if (event.key === "Enter" && handle) void open(handle);
    else if (event.key === "Enter" || event.key === "ArrowDown") focus(".scroller");
  };
  return h("input.search", {
    type: "text",
    "aria-label": "Handle",
    "aria-invalid": notices.has("filter"),
    placeholder: "Find a handle",
    title: "A handle such as 7v2, or a slot such as 7. Key: /",
    value: query.filter.handle,
    onfocus: (event) => control(event).select(),
    oninput: (event) => {
      notices.delete("open");
      setFilter({ handle: control(event).value });
    },
    onkeydown,
  });
}

function hidden() {
  const show = () => {
    selection.sought = true;
    clearFilter();
  };
  const text = h("span.gap", {}, `${unlisted} is not in this ${query.relation ? "tree" : "list"}.`);
  return unlisted && unlisted === selection.entity && isFiltered() && h("p.message", {}, text, button("Show it", show));
}

function browser() {
  const total =
    listing && (query.relation ? counted(listing.total, "row") : counted(listing.total, "entity", "entities"));
  const create = () => act("create", async () => select(await ask("create", {})));
  const toggleDrawer = () => {
    drawer.open = !drawer.open;
    redraw();
    focus(".filters");
  };
  const bar = h(
    "div.bar",
    {},
    button("Filters", toggleDrawer, { class: isFiltered() ? "drawer on" : "drawer", "aria-expanded": drawer.open }),
    handleBox(),
    h("span.quiet.gap", { id: "total" }, total),
    button("New entity", create),
  );
  const failure = notice("open") ?? notice("filter");
  const nothing = listing?.total === 0 && !failure && nothingFound();
  return h("div.browser", {}, bar, failure, notice("create"), hidden(), nothing, list());
}

/** @type {Screen} */
export const entities = {
  title: "Entities",
  load: () => Promise.all([loadList(), loadDetail(), loadFilters()]),
  view: () => h("div.entities", {}, filters(), browser(), detail()),
};
