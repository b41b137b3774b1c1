import { h } from "../core/dom.js";

/** @import { Props } from "../core/dom.js" */

/** Strokes on a square of 16. */
const PATHS = {
  play: "M5 3v10l8-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  forward: "M4 3.5v9l6-4.5zM12.5 3.5v9",
  back: "M12 3.5v9l-6-4.5zM3.5 3.5v9",
  theme: "M13.5 9.5A6 6 0 0 1 6.5 2.5a6 6 0 1 0 7 7z",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  cross: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  check: "M3.5 8.5l3 3 6-7",
  text: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  left: "M10 4L6 8l4 4",
  right: "M6 4l4 4-4 4",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  link: "M5 11l6-6M6 4.5h5.5V10",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props = {}) {
  return h("button.plain", { type: "button", title: label, "aria-label": label, onclick, ...props }, icon(name));
}
