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
 * Where the pointer is, as shares of the width and height.
 * @param {MouseEvent} event
 */
export function pointer(event) {
  const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (event.currentTarget);
  const share = (/** @type {number} */ value) => Math.max(0, Math.min(0.9999, value));
  return { x: share(event.offsetX / clientWidth), y: share(event.offsetY / clientHeight) };
}
