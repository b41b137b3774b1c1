import { redraw } from "../core/app.js";
import { h } from "../core/dom.js";

/** @import { Props } from "../core/dom.js" */

/**
 * @typedef {object} Surface Its sizes are in device pixels, so that edges can be sharp.
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} height
 * @property {number} scale Device pixels to a CSS pixel.
 * @property {(variable: string) => string} colour The value of a CSS variable.
 */

/**
 * A picture that is painted again on each redraw, at the size that CSS gives it.
 * @param {string} label
 * @param {Props} props
 * @param {(surface: Surface) => void} paint
 */
export function canvas(label, props, paint) {
  const after = (/** @type {HTMLElement} */ element) => {
    const picture = /** @type {HTMLCanvasElement} */ (element);
    const context = picture.getContext("2d");
    if (!context || !picture.clientWidth) return;
    const scale = devicePixelRatio;
    picture.width = Math.round(picture.clientWidth * scale);
    picture.height = Math.round(picture.clientHeight * scale);
    const style = getComputedStyle(picture);
    const colour = (/** @type {string} */ variable) => style.getPropertyValue(variable);
    paint({ context, width: picture.width, height: picture.height, scale, colour });
  };
  return h("canvas", { role: "img", "aria-label": label, after, ...props });
}

/**
 * The props of a picture in which the pointer or the arrows pick one of many cells.
 * @param {{ cell: number | null }} cursor
 * @param {{ columns: number, rows: number, first?: number, start?: number }} grid Cells before `first` are empty, and
 * the keys begin at `start`.
 * @param {(cell: number) => unknown} [open] For a click, or Enter.
 * @returns {Props}
 */
export function picking(cursor, { columns, rows, first = 0, start = first }, open) {
  const last = columns * rows - 1;
  const moveTo = (/** @type {number | null} */ cell) => {
    cursor.cell = cell;
    queueMicrotask(redraw);
  };
  const under = (/** @type {MouseEvent} */ event) =>
    Math.floor(pointer(event).y * rows) * columns + Math.floor(pointer(event).x * columns);
  const down = rows > 1 ? columns : 0;
  return {
    tabindex: 0,
    onpointermove: (event) => moveTo(under(event)),
    onpointerleave: () => moveTo(null),
    onfocus: () => moveTo(cursor.cell ?? start),
    onblur: () => moveTo(null),
    onclick: (event) => open?.(under(event)),
    onkeydown(event) {
      const cell = Math.min(last, cursor.cell ?? start);
      const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -down, ArrowDown: down, Home: -last, End: last }[event.key];
      if (event.key === "Enter") open?.(cell);
      if (!move) return;
      event.preventDefault();
      moveTo(Math.max(first, Math.min(last, cell + move)));
    },
  };
}

/**
 * Where the pointer is, as shares of the width and height.
 * @param {MouseEvent} event
 */
function pointer(event) {
  const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (event.currentTarget);
  const share = (/** @type {number} */ value) => Math.max(0, Math.min(0.9999, value));
  return { x: share(event.offsetX / clientWidth), y: share(event.offsetY / clientHeight) };
}
