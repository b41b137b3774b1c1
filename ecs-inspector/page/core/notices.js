// What the page has to say about a control, by the control's id. It shows beside that control, or if that is not on
// screen, at the foot of the page.

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {"error" | "done" | "standing"} kind A standing one is about what a box holds, and lasts as long as that.
 * @property {number} since
 * @property {() => unknown} [insist] Does it after all.
 */

const LIFETIME = 10_000;

/** @type {Map<string, Notice>} */
export const notices = new Map();

/** Those that have found their control while the page was drawn. @type {Set<string>} */
export const placed = new Set();

/**
 * @param {string} id
 * @param {Omit<Notice, "since">} notice
 */
export function notify(id, notice) {
  notices.set(id, { ...notice, since: performance.now() });
}

/** The user has gone on to something else. */
export function dropNotices() {
  for (const [id, { kind }] of notices) if (kind !== "standing") notices.delete(id);
}

/** The game may have changed, so none stays for long, unless the user is at it. */
export function expireNotices() {
  if (document.querySelector(".message:hover, .message:focus-within, [aria-invalid=true]:focus")) return;
  for (const [id, { since }] of notices) if (performance.now() - since > LIFETIME) notices.delete(id);
}
