// The selected entity.

import { ask } from "../core/api.js";
import { act, app, orShow, redraw, select, selection } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { focus, oneStop } from "../core/focus.js";
import { count } from "../core/format.js";
import { scrolls } from "../core/memory.js";
import { notices } from "../core/notices.js";
import { button, empty, itemName, link, notice } from "../widgets/parts.js";
import { cardView, keepTyping } from "./card.js";
import { cardKeys } from "./keys.js";
import { items } from "./value.js";

/** @import { Detail, Handle } from "../protocol.js" */

/** A dead entity goes on showing its last values. @type {(Detail & { dead: boolean }) | null} */
let shown = null;
const adding = { name: "", text: "" };

/** Whether the cards take the focus once they show the selection. */
let entering = false;

export function enterDetail() {
  entering = selection.entity !== null;
  redraw();
}

export async function loadDetail() {
  const entity = selection.entity;
  if (!entity) return;
  const fresh = await orShow("detail", ask("entity", { entity, items: items.shown }));
  const old = shown?.entity === entity ? shown : { entity, enabled: true, components: [], relations: [], tags: [] };
  shown = fresh
    ? { ...fresh, components: keepTyping(entity, old.components, fresh.components), dead: false }
    : { ...old, dead: true };
}

export function detail() {
  if (!selection.entity || !shown) {
    const advice = empty("No entity is selected", "Choose one in the list to see and edit its components.");
    return h("aside.detail", { "aria-label": "Entity" }, advice);
  }
  const { entity, enabled, dead, components } = shown;
  const id = `entity ${entity}`;
  const bar = h(
    "div.bar",
    {},
    h("h2.handle", {}, entity),
    dead ? h("span.badge.danger", {}, "dead") : !enabled && h("span.badge.warning", {}, "disabled"),
    h("span.gap"),
    h(
      "span.actions",
      oneStop(),
      button(enabled ? "Disable" : "Enable", () => act(id, () => ask("enable", { entity, enabled: !enabled }))),
      button("Duplicate", () => act(id, async () => select(await ask("duplicate", { entity })))),
      button("Destroy", () => act(id, () => ask("destroy", { entity })), { class: "danger" }),
    ),
  );
  const last = components.length > 0 && " These were its last values.";
  const body = h(
    "div.cards",
    { ...scrolls("cards"), key: entity, tabindex: -1, class: dead && "dead", onkeydown: cardKeys },
    notice(id),
    notice("detail"),
    dead && h("p.quiet", {}, "No live entity has this handle.", last),
    connections(shown),
    components.map((card) => cardView(entity, card)),
    !dead && components.length === 0 && empty("No components", "Add one below."),
  );
  const after = () => {
    if (entering && entity === selection.entity) {
      entering = false;
      focus(".cards");
    }
  };
  return h("aside.detail", { tabindex: -1, "aria-label": "Entity", after }, bar, body, addForm(entity, components));
}

/** @param {Detail} detail */
function connections({ relations, tags }) {
  const rows = relations.map(({ name, target, sources, count: all }) => [
    target && [h("dt", {}, itemName(name), " →"), h("dd", {}, link(target))],
    all > 0 && [
      h("dt", {}, itemName(name), " ←"),
      h(
        "dd",
        {},
        sources.map(link),
        all > sources.length && h("span.quiet", {}, `${count(all - sources.length)} more`),
      ),
    ],
  ]);
  const chips = tags.map((tag) => h("span.badge", {}, tag));
  const tagRow = tags.length > 0 && [h("dt", {}, "Tags"), h("dd", {}, chips)];
  return relations.length + tags.length > 0 && h("dl.connections", {}, rows, tagRow);
}

/**
 * @param {Handle} entity
 * @param {Detail["components"]} had
 */
function addForm(entity, had) {
  const id = `add ${entity}`;
  const lacks = (/** @type {string} */ name) => !had.some((card) => card.name === name && !card.stale);
  const offered = app.declaration.components.filter(
    ({ name, transient }) => !transient && (lacks(name) || name === adding.name),
  );
  const typed = (/** @type {"name" | "text"} */ part) => (/** @type {Event} */ event) => {
    adding[part] = control(event).value;
    notices.delete(id);
    redraw();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!adding.name) return;
    void act(id, async () => {
      await ask("add", { entity, ...adding });
      Object.assign(adding, { name: "", text: "" });
    });
  };
  const options = offered.map(({ name }) => h("option", { key: name, value: name }, name));
  return h(
    "form.add",
    { onsubmit },
    notice(id),
    h(
      "select",
      { "aria-label": "Component to add", value: adding.name, onchange: typed("name") },
      h("option", { value: "" }, "Component…"),
      options,
    ),
    h("input", {
      type: "text",
      "aria-label": "Its value",
      placeholder: "RON, optional",
      title: "If this is empty, it copies another entity's value, or starts from zeros",
      value: adding.text,
      oninput: typed("text"),
    }),
    h("button.primary", { disabled: !adding.name }, "Add"),
  );
}
