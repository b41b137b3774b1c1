// A box for one scalar. Enter sends what was typed and Escape drops it. Until then it stays, whatever the game does.

import { ask } from "../core/api.js";
import { act, errors, redraw } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { icon } from "../widgets/icons.js";

/** @import { Edit, Place, Scalar } from "../protocol.js" */

/** A part of a value. @typedef {{ place: Place, path: string[] }} Spot */

/** What has been typed and not yet accepted, by the id of its spot. @type {Map<string, Spot & { text: string }>} */
export const drafts = new Map();

const DANGLING = "4294967295v4294967295";

/** @param {Spot} spot */
export function idOf({ place, path }) {
  return JSON.stringify([place.entity, place.name, ...path]);
}

/** @param {Spot} spot */
export function labelOf({ place, path }) {
  return [place.name, ...path].join(" ");
}

/**
 * @param {Spot} spot
 * @param {Edit} edit
 */
export function change(spot, edit) {
  return act(idOf(spot), () => ask("edit", { ...spot, edit }));
}

/**
 * @param {Spot} spot
 * @param {Scalar} scalar
 */
export function field(spot, { type, text }) {
  const id = idOf(spot);
  if (type === "bool") {
    const onchange = (/** @type {Event} */ event) => change(spot, { set: `${control(event).checked}` });
    return h("input", { type: "checkbox", "aria-label": labelOf(spot), checked: text === "true", onchange });
  }

  const oninput = (/** @type {Event} */ event) => {
    drafts.set(id, { ...spot, text: control(event).value });
    errors.delete(id);
    redraw();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const draft = drafts.get(id);
    if (event.key === "Escape") {
      drafts.delete(id);
      errors.delete(id);
      control(event).value = text;
      redraw();
    } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      if (draft) void act(id, () => send(draft));
    }
  };
  // An `input` would drop line breaks.
  const box = h(text.includes("\n") ? "textarea" : "input", {
    type: "text",
    class: drafts.has(id) && "draft",
    title: type,
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": labelOf(spot),
    "aria-invalid": errors.has(id),
    value: drafts.get(id)?.text ?? text,
    hold: true,
    oninput,
    onkeydown,
  });
  const isHandle = type === "str" && /^\d+v\d+$/.test(text) && text !== DANGLING;
  const go = isHandle && h("a.go", { href: `#entities/${text}`, "aria-label": `Go to ${text}` }, icon("link"));
  return h("span.field", { class: isHandle ? "to-entity" : type === "str" && "words" }, box, go);
}

/** @param {Spot & { text: string }} draft */
async function send(draft) {
  await ask("edit", { place: draft.place, path: draft.path, edit: { set: draft.text } });
  // More may have been typed meanwhile.
  if (drafts.get(idOf(draft)) === draft) drafts.delete(idOf(draft));
}
