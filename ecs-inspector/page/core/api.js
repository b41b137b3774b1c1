// Talking to the game.

import { shareToken, token } from "./token.js";

/** @import { Loaded, Ops } from "../protocol.js" */

/** @typedef {"gone" | "stalled" | "token"} Outage */

/** The game's reason for not doing something. */
export class Refusal extends Error {
  /** @param {{ error: string, insist?: boolean }} answer With `insist`, it would if it were told `anyway`. */
  constructor({ error, insist = false }) {
    super(error);
    this.insist = insist;
  }
}

/** The game did not answer. */
export class Unreachable extends Error {
  /**
   * @param {Outage} outage
   * @param {string} message
   */
  constructor(outage, message) {
    super(message);
    this.outage = outage;
  }
}

/**
 * @param {string} route
 * @param {BodyInit} body
 * @returns {Promise<unknown>}
 */
async function post(route, body) {
  const gone = () => Promise.reject(new Unreachable("gone", "the game has gone"));
  const key = token();
  const headers = { authorization: `Bearer ${encodeURIComponent(key)}` };
  const response = await fetch(route, { method: "POST", headers, body }).catch(gone);
  const answer = await response.json().catch(gone);
  if (response.status === 401) throw new Unreachable("token", answer.error);
  if (response.status === 503) throw new Unreachable("stalled", "the game is not answering, so nothing was changed");
  if (!response.ok) throw new Refusal(answer);
  shareToken(key);
  return answer;
}

/**
 * @template {keyof Ops} Op
 * @param {Op} op
 * @param {Ops[Op][0]} fields
 */
export function ask(op, fields) {
  return /** @type {Promise<Ops[Op][1]>} */ (post("api", JSON.stringify({ op, ...fields })));
}

const SAVE_LIMIT = 256 * 2 ** 20;

/** @param {File} file */
export async function loadSave(file) {
  // The server refuses it too, but a browser reports a refusal in mid-upload as a broken connection.
  if (file.size > SAVE_LIMIT) throw new Error("too large: the limit is 256 MiB");
  return /** @type {Promise<Loaded>} */ (post("api/load", file));
}

/**
 * Tells the game that a page is open. It ends only when the game does. A browser has six connections for all its tabs,
 * so one tab at a time does it.
 */
export function stayPresent() {
  return navigator.locks.request("presence", () => post("api/presence", "")).catch(() => {});
}

/** @param {unknown} error */
export function cause(error) {
  return error instanceof Error ? error.message : String(error);
}
