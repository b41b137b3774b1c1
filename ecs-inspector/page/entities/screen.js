import { ask } from "../core/api.js";
import { act, errors, select } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { button, empty, error } from "../widgets/parts.js";
import { detail, loadDetail } from "./detail.js";
import { clearFilter, filters, isFiltered, loadFilters, setFilter } from "./filters.js";
import { list, listing, loadList, query } from "./list.js";

/** @import { Screen } from "../core/app.js" */

function nothingFound() {
  if (query.relation) return empty("Nothing is linked", `No entity has a target in ${query.relation}.`);
  if (isFiltered()) return empty("No entity matches", button("Clear filters", clearFilter));
  return empty("No entities", "They appear here as the game spawns them.");
}

function browser() {
  const handle = h("input.search", {
    type: "text",
    "aria-label": "Handle",
    "aria-invalid": errors.has("filter"),
    placeholder: "Find a handle, such as 7v2",
    title: "Key: /",
    value: query.filter.handle,
    oninput: (event) => setFilter({ handle: control(event).value }),
    onkeydown: (event) => (event.key === "Enter" && listing?.rows[0] ? select(listing.rows[0].entity) : undefined),
  });
  const total =
    listing && (query.relation ? counted(listing.total, "row") : counted(listing.total, "entity", "entities"));
  const create = () => act("create", async () => select(await ask("create", {})));
  return h(
    "div.browser",
    {},
    h("div.bar", {}, handle, h("span.quiet.gap", { id: "total" }, total), button("New entity", create)),
    error("filter"),
    error("create"),
    listing?.total === 0 && !errors.has("filter") && nothingFound(),
    list(),
  );
}

/** @type {Screen} */
export const entities = {
  title: "Entities",
  load: () => Promise.all([loadList(), loadDetail(), loadFilters()]),
  view: () => h("div.entities", {}, filters(), browser(), detail()),
};
