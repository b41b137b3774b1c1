// One component or resource: its fields, or the whole of it as text.

import { ask } from "../core/api.js";
import { act, errors, redraw } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { iconButton } from "../widgets/icons.js";
import { button, dot, error, itemName } from "../widgets/parts.js";
import { drafts, idOf } from "./field.js";
import { hasPart, valueRows } from "./value.js";

/** @import { Card, Handle, Place } from "../protocol.js" */

/** The values that are being edited as text, by the id of their card. @type {Map<string, string>} */
const texts = new Map();

/** @param {Place} place */
function cardId(place) {
  return `card ${idOf({ place, path: [] })}`;
}

/**
 * The new cards, except that an old one stays if it holds typing for which the new ones have no room.
 * @param {Handle | null} entity
 * @param {Card[]} old
 * @param {Card[]} fresh
 */
export function keepTyping(entity, old, fresh) {
  const cards = [...fresh];
  for (const [position, card] of old.entries()) {
    const successor = cards.find(({ name }) => name === card.name);
    const typed = [...drafts.values()].filter(({ place }) => place.entity === entity && place.name === card.name);
    const homeless = typed.some(({ path }) => hasPart(card.value, path) && !hasPart(successor?.value, path));
    if (homeless || (!successor && texts.has(cardId({ entity, name: card.name })))) {
      cards.splice(successor ? cards.indexOf(successor) : position, successor ? 1 : 0, { ...card, stale: true });
    }
  }
  return cards;
}

/**
 * @param {Handle | null} entity
 * @param {Card} card
 */
export function cardView(entity, { name, transient, value, error: unreadable, stale }) {
  const place = { entity, name };
  const id = cardId(place);
  const asText = texts.has(id);
  const toggleText = () => (asText ? closeText(id) : act(id, async () => texts.set(id, await ask("text", { place }))));
  const hasFields = value !== undefined && value.kind !== "unit";
  const head = h(
    "div.head",
    {},
    entity && dot(name),
    h("h3", {}, itemName(name)),
    transient &&
      h("span.badge", { title: "Its type need not be serialisable, so only its name is known" }, "transient"),
    stale &&
      h("span.badge.warning", { title: "It is kept until you send or drop what you typed" }, "gone from the game"),
    h("span.gap"),
    hasFields && iconButton("text", `Edit ${name} as text`, toggleText, { "aria-pressed": asText }),
    entity && iconButton("cross", `Remove ${name}`, () => act(id, () => ask("remove", { entity, name }))),
  );
  const body = asText ? textEditor(place, id) : hasFields && valueRows({ place, path: [] }, value);
  return h(
    "section.card",
    { key: name, "aria-label": name },
    head,
    body && h("div.body", {}, body),
    unreadable && h("p.error", {}, unreadable),
    error(id),
  );
}

/** @param {string} id */
function closeText(id) {
  texts.delete(id);
  errors.delete(id);
  redraw();
}

/**
 * @param {Place} place
 * @param {string} id
 */
function textEditor(place, id) {
  const text = texts.get(id) ?? "";
  const apply = () =>
    act(id, async () => {
      await ask("write", { place, text: texts.get(id) ?? "" });
      texts.delete(id);
    });
  const box = h("textarea", {
    "aria-label": `${place.name} as text`,
    "aria-invalid": errors.has(id),
    spellcheck: "false",
    rows: Math.min(16, text.split("\n").length + 1),
    value: text,
    oninput: (event) => texts.set(id, control(event).value),
    onkeydown: (event) => {
      if (event.key === "Escape") closeText(id);
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void apply();
    },
  });
  const hint = h("span.quiet.gap", {}, "RON. It replaces the whole value.");
  return [
    box,
    h(
      "div.actions",
      {},
      hint,
      button("Cancel", () => closeText(id)),
      button("Apply", apply, { class: "primary" }),
    ),
  ];
}
