import { refresh } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { remembered } from "../core/memory.js";

/** @import { Children, Props } from "../core/dom.js" */
/** @import { Window } from "../protocol.js" */

/** As `--row` in the styles. */
const ROW = 28;
/** The rows that are fetched beyond each edge. */
const MARGIN = 6;
/** Browsers limit an element's height, so a longer list scrolls faster than its bar. */
const TALLEST = 8_000_000;

/** A list of any length, of which only the rows on screen exist. */
export class Scroller {
  #state;
  #height = innerHeight;
  /** Whether the element has yet to be scrolled to the position. */
  #moved = true;

  /** @param {string} id */
  constructor(id) {
    this.#state = remembered(id, { top: 0, total: 0 });
  }

  get rowsOnScreen() {
    return Math.floor(this.#height / ROW);
  }

  /** Pixels of the list for each pixel that is scrolled. */
  get #speed() {
    const whole = this.#state.total * ROW;
    return whole <= TALLEST ? 1 : (whole - this.#height) / (TALLEST - this.#height);
  }

  /** The row at the top edge, with a fraction. */
  get #position() {
    return (this.#state.top * this.#speed) / ROW;
  }

  /** @returns {Window} */
  window() {
    return { first: Math.max(0, Math.floor(this.#position) - MARGIN), rows: this.rowsOnScreen + 2 * MARGIN };
  }

  /**
   * Scrolls as little as brings a row on screen.
   * @param {number} row
   * @param {number} [total] How many rows there are, if that has just changed.
   */
  reveal(row, total = this.#state.total) {
    this.#state.total = total;
    const position = Math.min(row, Math.max(this.#position, row + 1 - this.#height / ROW));
    this.#state.top = (position * ROW) / this.#speed;
    this.#moved = true;
  }

  /**
   * @param {Props} props
   * @param {number} total
   * @param {number} first The place of the first of `rows`.
   * @param {Children} rows
   */
  view(props, total, first, rows) {
    if (total > 0) this.#state.total = total;
    const onscroll = (/** @type {Event} */ event) => {
      this.#state.top = control(event).scrollTop;
      refresh();
    };
    const after = (/** @type {HTMLElement} */ element) => {
      if (!element.clientHeight || total === 0) return;
      if (this.#moved) element.scrollTop = this.#state.top;
      this.#moved = false;
      this.#height = element.clientHeight;
      this.#state.top = element.scrollTop;
    };
    const top = `${this.#state.top + (first - this.#position) * ROW}px`;
    const height = `${Math.min(total * ROW, TALLEST)}px`;
    const content = h(
      "div.extent",
      { role: "none", style: { height } },
      h("div", { role: "none", style: { top } }, rows),
    );
    return h("div.scroller", { tabindex: 0, onscroll, after, ...props }, content);
  }
}
