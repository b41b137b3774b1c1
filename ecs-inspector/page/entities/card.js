// One component or resource: its fields, or the whole of it as text.

import { ask } from "../core/api.js";
import { act, app, redraw } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { focus, oneStop } from "../core/focus.js";
import { notices } from "../core/notices.js";
import { iconButton } from "../widgets/icons.js";
import { button, dot, itemName, notice } from "../widgets/parts.js";
import { idOf, typingAt } from "./field.js";
import { hasPart, valueRows } from "./value.js";

/** @import { Card, Handle, Place, Value } from "../protocol.js" */

/** The values that are being edited as text, by the id of their card. @type {Map<string, { base: string, text: string }>} */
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
  const [cards, typed] = [[...fresh], typingAt()];
  for (const [position, card] of old.entries()) {
    const successor = cards.find(({ name }) => name === card.name);
    const isTyped = typed?.place.entity === entity && typed.place.name === card.name;
    const homeless = isTyped && !hasPart(successor?.value, typed.path, typed.seen);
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
  const draft = texts.get(id);
  const toggleText = () => (draft ? closeText(id) : openText(place, id));
  const hasFields = value !== undefined && value.kind !== "unit";
  const state = !entity && app.status?.states.find((state) => state.name === name);
  const tools = [
    hasFields && iconButton("text", `Edit ${name} as text`, toggleText, { "aria-pressed": !!draft }),
    entity && iconButton("cross", `Remove ${name}`, () => act(id, () => ask("remove", { entity, name }))),
  ];
  const head = h(
    "div.head",
    {},
    entity && dot(name),
    h("h3", {}, itemName(name)),
    transient &&
      h("span.badge", { title: "Its type need not be serialisable, so only its name is known" }, "transient"),
    state && h("span.badge", { title: "The next frame enters the next state" }, `state: ${state.current}`),
    stale &&
      h("span.badge.warning", { title: "This is kept until you send or drop what you typed" }, "changed in the game"),
    h("span.gap"),
    h("span.tools", oneStop(), tools),
  );
  const body = draft
    ? textEditor(place, id, draft)
    : hasFields && valueRows({ place, path: [], seen: [] }, state ? nextOnly(value) : value);
  return h(
    "section.card",
    { key: name, tabindex: -1, "aria-label": name },
    head,
    body && h("div.body", {}, body),
    unreadable && h("p.message.error", {}, unreadable),
    notice(id),
  );
}

/**
 * A game changes a state by asking for the next, and so does the page.
 * @param {Value} state
 */
function nextOnly(state) {
  if (state.kind !== "struct") return state;
  const parts = state.parts.filter(([name]) => name === "next");
  return { ...state, parts, len: parts.length };
}

/**
 * @param {Place} place
 * @param {string} id
 */
function openText(place, id) {
  return act(id, async () => {
    const text = await ask("text", { place });
    texts.set(id, { base: text, text });
    redraw();
    focus(".card:focus-within textarea");
  });
}

/** @param {string} id */
function closeText(id) {
  texts.delete(id);
  notices.delete(id);
  redraw();
}

/**
 * @param {Place} place
 * @param {string} id
 * @param {{ base: string, text: string }} draft
 */
function textEditor(place, id, draft) {
  const apply = () =>
    act(id, async (anyway) => {
      await ask("write", { place, ...draft, anyway });
      texts.delete(id);
    });
  const box = h("textarea", {
    "aria-label": `${place.name} as text`,
    "aria-invalid": notices.has(id),
    spellcheck: "false",
    rows: Math.min(16, draft.text.split("\n").length + 1),
    value: draft.text,
    oninput: (event) => {
      draft.text = control(event).value;
      notices.delete(id);
    },
    onkeydown: (event) => {
      if (event.key === "Escape") setTimeout(closeText, 0, id);
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void apply();
    },
  });
  const hint = h("span.quiet.gap", {}, "RON. Ctrl+Enter applies it.");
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
