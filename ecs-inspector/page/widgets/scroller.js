import { refresh } from "../core/app.js";
import { control, h } from "../core/dom.js";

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
  #top = 0;
  #height = innerHeight;
  #total = 0;
  /** @type {HTMLElement | null} */
  #element = null;

  get rowsOnScreen() {
    return Math.floor(this.#height / ROW);
  }

  /** Pixels of the list for each pixel that is scrolled. */
  get #speed() {
    return this.#total * ROW <= TALLEST ? 1 : (this.#total * ROW - this.#height) / (TALLEST - this.#height);
  }

  /** The row at the top edge, with a fraction. */
  get #position() {
    return (this.#top * this.#speed) / ROW;
  }

  /** @returns {Window} */
  window() {
    return { first: Math.max(0, Math.floor(this.#position) - MARGIN), rows: this.rowsOnScreen + 2 * MARGIN };
  }

  /**
   * Scrolls as little as brings a row on screen.
   * @param {number} row
   */
  reveal(row) {
    const position = Math.min(row, Math.max(this.#position, row + 1 - this.#height / ROW));
    this.#top = (position * ROW) / this.#speed;
    this.#element?.scrollTo({ top: this.#top });
  }

  /**
   * @param {Props} props
   * @param {number} total
   * @param {number} first The place of the first of `rows`.
   * @param {Children} rows
   */
  view(props, total, first, rows) {
    this.#total = total;
    const onscroll = (/** @type {Event} */ event) => {
      this.#top = control(event).scrollTop;
      refresh();
    };
    const after = (/** @type {HTMLElement} */ element) => {
      this.#element = element;
      if (!element.clientHeight) return;
      this.#height = element.clientHeight;
      this.#top = element.scrollTop;
    };
    const top = `${this.#top + (first - this.#position) * ROW}px`;
    const height = `${Math.min(total * ROW, TALLEST)}px`;
    const content = h(
      "div.extent",
      { role: "none", style: { height } },
      h("div", { role: "none", style: { top } }, rows),
    );
    return h("div.scroller", { tabindex: 0, onscroll, after, ...props }, content);
  }
}
