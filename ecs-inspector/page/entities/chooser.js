// The variant of an enum or an `Option`. A change drops what the old variant held, so one made by a key waits for Enter.

import { redraw } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { change, idOf, labelOf } from "./field.js";

/** @import { Choice } from "../protocol.js" */
/** @import { Spot } from "./field.js" */

/** @type {{ id: string, spot: Spot, name: string } | null} */
let unconfirmed = null;
/** Whether a key is being handled. An open menu takes its own keys, and confirms by closing. */
let byKey = false;

/**
 * @param {Spot} spot
 * @param {Choice} choice
 */
export function chooser(spot, { name, choices }) {
  const id = idOf(spot);
  const own = unconfirmed?.id === id && unconfirmed.name !== name ? unconfirmed : null;
  const onchange = (/** @type {Event} */ event) => {
    const chosen = control(event).value;
    unconfirmed = byKey ? { id, spot, name: chosen } : null;
    return byKey ? redraw() : change(spot, { choose: chosen });
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    byKey = event.key !== "Enter";
    if (byKey || !own) return;
    event.preventDefault();
    unconfirmed = null;
    void change(own.spot, { choose: own.name });
  };
  const onkeyup = () => (byKey = false);
  const onblur = () => {
    [unconfirmed, byKey] = [null, false];
    queueMicrotask(redraw);
  };
  const options = [...new Set([...choices, name])].map((choice) => h("option", { key: choice, value: choice }, choice));
  const props = { "aria-label": labelOf(spot), class: own && "draft", value: own?.name ?? name };
  return [
    h("select", { ...props, onchange, onkeydown, onkeyup, onpointerdown: onkeyup, onblur }, options),
    own && h("span.badge.warning", {}, "Enter confirms"),
  ];
}
