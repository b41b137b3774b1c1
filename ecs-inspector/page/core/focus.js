// Where the keyboard is.

/** @import { Props } from "./dom.js" */

/** @param {Element} element */
function isShown(element) {
  return element.isConnected && element.getClientRects().length > 0;
}

/**
 * Changes the document. If that takes the focus from an element, the nearest one round it gets it.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  /** @type {Element[]} */
  const around = [];
  for (let at = document.activeElement; at && at !== document.body; at = at.parentElement) around.push(at);
  change();
  const [[focused], now] = [around, document.activeElement];
  if (!focused || (now && now !== document.body && isShown(now))) return;
  const heir = around.find((at) => isShown(at) && (at === focused || at.hasAttribute("tabindex")));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  else focus(".screen:not([hidden])");
}

/**
 * Gives the focus to the first match that is on screen.
 * @param {string} selector
 */
export function focus(selector) {
  /** @type {HTMLElement | undefined} */ ([...document.querySelectorAll(selector)].find(isShown))?.focus();
}

/**
 * The props of a group of buttons that is one stop for Tab. The arrows move within it.
 * @param {number} [columns] How many buttons a row has, if it has rows.
 * @returns {Props}
 */
export function oneStop(columns = 0) {
  const buttons = (/** @type {unknown} */ group) => [.../** @type {Element} */ (group).querySelectorAll("button")];
  /** @param {unknown} group */
  const settle = (group) => {
    const all = buttons(group);
    const stop =
      all.find((button) => button.matches(":focus")) ?? all.find((button) => button.tabIndex === 0) ?? all[0];
    for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  };
  return {
    after: settle,
    onkeydown(event) {
      const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
      if (!move) return;
      event.preventDefault();
      const all = buttons(event.currentTarget);
      all[all.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + move]?.focus();
      settle(event.currentTarget);
    },
  };
}
