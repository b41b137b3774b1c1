// What all screens share, and the two ways to bring the page up to date.

import { cause, Unreachable } from "./api.js";

/** @import { Declaration, Handle, Status } from "../protocol.js" */
/** @import { Outage } from "./api.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {() => Promise<unknown>} load Fetches what it shows.
 * @property {() => Child} view
 */

export const app = {
  screen: "entities",
  /** @type {Handle | null} */
  selected: null,
  /** @type {Declaration} */
  declaration: { name: "", components: [], relations: [] },
  /** @type {Status | null} */
  status: null,
  /** @type {Outage | null} */
  outage: null,
};

/** Why each control's last action failed, by the control's id. @type {Map<string, string>} */
export const errors = new Map();

export const signals = new EventTarget();

/** Draws the page again from what it knows. */
export function redraw() {
  signals.dispatchEvent(new Event("redraw"));
}

/** Draws the page again, and asks the game at once instead of at the next poll. */
export function refresh() {
  redraw();
  signals.dispatchEvent(new Event("refresh"));
}

/**
 * Does what a control stands for. A failure is shown beside that control.
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
export async function act(id, action) {
  try {
    await action();
    errors.delete(id);
  } catch (error) {
    errors.set(id, cause(error));
  }
  refresh();
}

/**
 * Waits for an answer to a poll. A refusal is shown beside the control that caused it, and gives null.
 * @template T
 * @param {string} id
 * @param {Promise<T>} answer
 */
export async function orShow(id, answer) {
  try {
    const value = await answer;
    errors.delete(id);
    return value;
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    errors.set(id, cause(error));
    return null;
  }
}

/**
 * Selects an entity without adding to the browser's history, as a link would.
 * @param {Handle} entity
 */
export function select(entity) {
  app.selected = entity;
  history.replaceState(null, "", `#entities/${entity}`);
  refresh();
}
