// The keys among cards. The arrows go from field to field, and Escape goes outwards: to the card, and then to the list.

import { focus } from "../core/focus.js";

/** @param {KeyboardEvent} event */
export function cardKeys(event) {
  const [all, from] = /** @type {[HTMLElement, HTMLElement]} */ ([event.currentTarget, event.target]);
  if (event.key === "Escape") {
    const card = from.parentElement?.closest(".card");
    if (card instanceof HTMLElement) card.focus();
    else focus(".scroller");
    return;
  }
  const forward = { ArrowDown: true, ArrowUp: false }[event.key];
  if (forward === undefined || from.matches("select, textarea")) return;
  event.preventDefault();
  const side = forward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const beyond = [...all.querySelectorAll("input")].filter((box) => from.compareDocumentPosition(box) & side);
  const next = beyond.at(forward ? 0 : -1);
  next?.focus();
  next?.select();
}
