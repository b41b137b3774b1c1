// What the list shows: a tree or all entities, and which components and tag they have.

import { ask } from "../core/api.js";
import { app } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { oneStop } from "../core/focus.js";
import { count } from "../core/format.js";
import { remembered, scrolls } from "../core/memory.js";
import { iconButton } from "../widgets/icons.js";
import { button, dot, itemName } from "../widgets/parts.js";
import { query, requery } from "./list.js";

/** @import { Facets, Filter } from "../protocol.js" */

/** @type {Facets} */
let facets = { counts: [], tags: [] };

/** Whether a narrow window shows them. */
export const drawer = remembered("drawer", { open: false });

export async function loadFilters() {
  facets = await ask("facets", {});
}

/**
 * A filter applies to the flat list, so changing it leaves a tree.
 * @param {Partial<Filter>} change
 */
export function setFilter(change) {
  Object.assign(query, { filter: { ...query.filter, ...change }, relation: "" });
  requery();
}

export function isFiltered() {
  return query.relation !== "" || Object.values(query.filter).some((part) => part.length > 0);
}

export function clearFilter() {
  setFilter({ have: [], lack: [], tag: "", handle: "" });
}

/**
 * @param {"have" | "lack"} side
 * @param {string} name
 */
function toggle(side, name) {
  const without = (/** @type {string[]} */ names) => names.filter((other) => other !== name);
  const sides = { have: without(query.filter.have), lack: without(query.filter.lack) };
  if (!query.filter[side].includes(name)) sides[side].push(name);
  setFilter(sides);
}

/**
 * @param {string} name
 * @param {number} holders
 */
function facet(name, holders) {
  const [has, lacks] = [query.filter.have, query.filter.lack].map((names) => !query.relation && names.includes(name));
  return h(
    "li.facet",
    { key: name, class: holders === 0 && "quiet" },
    h(
      "span.choose",
      { onclick: () => toggle("have", name) },
      dot(name),
      itemName(name),
      h("span.tally", {}, count(holders)),
    ),
    iconButton("check", `Has ${name}`, () => toggle("have", name), { "aria-pressed": has }),
    iconButton("cross", `Lacks ${name}`, () => toggle("lack", name), { "aria-pressed": lacks, class: "lacks" }),
  );
}

/** @param {string} relation */
function mode(relation) {
  const onclick = () => {
    query.relation = relation;
    requery();
  };
  const label = relation ? [itemName(relation), h("span.tally", {}, "tree")] : "All entities";
  return h(
    "li",
    {},
    h("button.plain.mode", { type: "button", "aria-pressed": query.relation === relation, onclick }, label),
  );
}

export function filters() {
  const { components, relations } = app.declaration;
  const tag = h("input", {
    type: "text",
    list: "tags",
    "aria-label": "Tag",
    placeholder: facets.tags.length > 0 ? "a name, or #7" : "none in use",
    value: query.filter.tag,
    oninput: (event) => setFilter({ tag: control(event).value }),
  });
  const suggestions = facets.tags.map((value) => h("option", { key: value, value }));
  const facetRows = components.map(({ name }, place) => facet(name, facets.counts[place] ?? 0));
  return h(
    "aside.filters",
    { ...scrolls("filters"), tabindex: -1, class: drawer.open && "open", "aria-label": "Filters" },
    relations.length > 0 && [h("h2", {}, "Show"), h("ul", oneStop(1), ["", ...relations].map(mode))],
    h("h2", {}, "Tag"),
    tag,
    h("datalist", { id: "tags" }, suggestions),
    h("h2", {}, "Components", isFiltered() && button("Clear filters", clearFilter, { class: "plain" })),
    h("ul", oneStop(2), facetRows),
  );
}
