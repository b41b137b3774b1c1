// A box for one scalar. Enter or leaving it sends what was typed, and Escape drops that.

import { ask } from "../core/api.js";
import { act, redraw } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { notices } from "../core/notices.js";
import { icon } from "../widgets/icons.js";

/** @import { Edit, Place, Scalar, Seen } from "../protocol.js" */

/**
 * A part of a value, and each list on the way to it.
 * @typedef {{ place: Place, path: string[], seen: Seen[] }} Spot
 */

/**
 * The box that has stopped following the game, and what was typed in it.
 * @type {{ box: Element, spot: Spot, text?: string, isSent?: boolean } | null}
 */
let held = null;

/** Where something is half typed. */
export function typingAt() {
  return held?.text !== undefined && held.box === document.activeElement ? held.spot : null;
}

/** @param {{ place: Place, path: string[] }} spot */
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
 * @param {() => unknown} [done]
 */
export function change(spot, edit, done) {
  return act(idOf(spot), async (anyway) => {
    const stays = await ask("edit", { ...spot, edit, anyway });
    if (!stays) throw new Error("a copy of the last item does not stay, as in a set; type the new one with <>");
    done?.();
  });
}

/** What is refused stays in the box for as long as the box has the focus. */
function send() {
  const sent = held;
  if (sent?.text === undefined) {
    held = null;
    return;
  }
  sent.isSent = true;
  void change(sent.spot, { set: sent.text }, () => {
    // More may have been typed meanwhile.
    if (held !== sent) return;
    held = null;
    if (sent.box.matches(":focus")) /** @type {HTMLInputElement} */ (sent.box).select();
  });
}

/**
 * @param {Spot} spot
 * @param {Scalar} scalar
 */
export function field(spot, { type, text, alive, unset }) {
  const id = idOf(spot);
  if (type === "bool") {
    const onchange = (/** @type {Event} */ event) => change(spot, { set: `${control(event).checked}` });
    return h("input", { type: "checkbox", "aria-label": labelOf(spot), checked: text === "true", onchange });
  }

  const own = held && idOf(held.spot) === id && held.box === document.activeElement ? held : null;
  const hold = (/** @type {Event} */ event) => {
    if (held?.box !== control(event)) held = { box: control(event), spot };
  };
  const oninput = (/** @type {Event} */ event) => {
    const box = control(event);
    held = { box, spot: held?.box === box ? held.spot : spot, text: box.value };
    notices.delete(id);
    redraw();
  };
  const onblur = (/** @type {Event} */ event) => {
    // Going to another window does not leave the box.
    if (control(event) === document.activeElement && held?.text !== undefined) return;
    if (!held?.isSent) send();
    held = null;
    // The page may be in the midst of being drawn.
    queueMicrotask(redraw);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") {
      held = null;
      notices.delete(id);
    } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      send();
    }
  };
  // An `input` would drop line breaks.
  const box = h(text.includes("\n") ? "textarea" : "input", {
    type: "text",
    class: own?.text !== undefined && "draft",
    title: alive === undefined ? type : "entity",
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": labelOf(spot),
    "aria-invalid": own?.text !== undefined && notices.has(id),
    value: own ? undefined : text,
    onfocus: hold,
    onpointerdown: hold,
    oninput,
    onblur,
    onkeydown,
  });
  const go = alive && h("a.go", { href: `#entities/${text}`, "aria-label": `Go to ${text}` }, icon("link"));
  const dead = unset
    ? h("span.badge", { title: "Entity::DANGLING, which names no entity" }, "unset")
    : alive === false && h("span.badge.danger", { title: "No live entity has this handle" }, "dead");
  return h("span.field", { class: alive ? "to-entity" : type === "str" && !dead && "words" }, box, go, dead);
}
