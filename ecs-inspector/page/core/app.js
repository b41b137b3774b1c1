// What all screens share, and the two ways to bring the page up to date.

import { cause, Refusal, Unreachable } from "./api.js";
import { remembered } from "./memory.js";
import { dropNotices, notices, notify } from "./notices.js";
import { refuseRepeats } from "./repeats.js";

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
  /** @type {Declaration} */
  declaration: { name: "", components: [], relations: [] },
  /** @type {Status | null} */
  status: null,
  /** @type {Outage | null} */
  outage: null,
};

/** The entity that is open, and whether the list has yet to go to its row. */
export const selection = remembered("selection", { entity: /** @type {Handle | null} */ (null), sought: false });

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

let pending = Promise.resolve();

/**
 * Does what a control stands for, after all that the user did before. A failure is shown beside that control.
 * @template T
 * @param {string} id
 * @param {(anyway: boolean) => Promise<T>} action
 * @param {object} [options]
 * @param {(outcome: T) => string} [options.done] What to say if it works.
 * @param {boolean} [options.repeats] Whether each click of a double-click counts.
 * @param {boolean} [options.anyway]
 */
export function act(id, action, { done, repeats = false, anyway = false } = {}) {
  dropNotices();
  if (!repeats) refuseRepeats();
  pending = pending.then(async () => {
    try {
      const outcome = await action(anyway);
      if (done) notify(id, { kind: "done", text: done(outcome) });
    } catch (error) {
      const insist = error instanceof Refusal && error.insist ? () => act(id, action, { anyway: true }) : undefined;
      notify(id, { kind: "error", text: cause(error), insist });
    }
    refresh();
  });
  return pending;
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
    if (notices.get(id)?.kind === "standing") notices.delete(id);
    return value;
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    notify(id, { kind: "standing", text: cause(error) });
    return null;
  }
}

/**
 * Selects an entity without adding to the browser's history, as a link would.
 * @param {Handle} entity
 * @param {boolean} [sought]
 */
export function select(entity, sought = true) {
  if (entity !== selection.entity) dropNotices();
  Object.assign(selection, { entity, sought });
  if (app.screen === "entities") history.replaceState(null, "", `#entities/${entity}`);
  refresh();
}
