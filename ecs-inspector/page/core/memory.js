// What outlasts a reload. Each tab has its own.

import { control } from "./dom.js";

/** @import { Props } from "./dom.js" */

/**
 * Fills an object with what it held before the page was reloaded.
 * @template {object} T
 * @param {string} key
 * @param {T} state
 */
export function remembered(key, state) {
  addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(state)));
  return /** @type {T} */ (Object.assign(state, JSON.parse(sessionStorage.getItem(key) ?? "{}")));
}

const tops = remembered("scroll", /** @type {Record<string, number>} */ ({}));
const unrestored = new Set(Object.keys(tops));

/**
 * The props of an element whose scroll position is remembered.
 * @param {string} id
 * @returns {Props}
 */
export function scrolls(id) {
  return {
    onscroll: (event) => (tops[id] = control(event).scrollTop),
    after(element) {
      if (element.scrollHeight > element.clientHeight && unrestored.delete(id)) element.scrollTop = tops[id] ?? 0;
    },
  };
}
