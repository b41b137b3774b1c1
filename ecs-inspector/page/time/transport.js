// Pausing, stepping and rewinding.

import { ask } from "../core/api.js";
import { act, app } from "../core/app.js";
import { h } from "../core/dom.js";
import { iconButton } from "../widgets/icons.js";

/** @import { Status } from "../protocol.js" */

/**
 * Each action starts from where the last one left the game, however fast the keys come.
 * @param {(status: Status) => Promise<unknown> | false} action
 * @param {boolean} [repeats]
 */
function inTurn(action, repeats = true) {
  void act("transport", async () => action(await ask("status", {})), { repeats });
}

export function togglePause() {
  inTurn(({ paused }) => ask(paused ? "resume" : "pause", {}), false);
}

export function pause() {
  inTurn(() => ask("pause", {}));
}

/** Goes to the next frame that is kept, or else runs one. */
export function stepForward() {
  inTurn(({ frame, paused, history: { frames } }) =>
    paused && frames && frame < frames[1] ? ask("rewind", { frame: frame + 1 }) : ask("step", {}),
  );
}

export function stepBack() {
  inTurn(
    ({ frame, history }) => history.frames !== null && ask("rewind", { frame: Math.max(0, frame - 1), nearest: true }),
  );
}

/** The frame that the slider was last moved to, until the game is there. @type {number | null} */
export let sought = null;

/**
 * Rewinds, as near as a running game still keeps. Of many calls in a row, only the last need be carried out.
 * @param {number} frame
 */
export function seek(frame) {
  sought = frame;
  const rewind = async () => {
    try {
      if (sought === frame) app.status = await ask("rewind", { frame, nearest: true });
    } finally {
      if (sought === frame) sought = null;
    }
  };
  void act("transport", rewind, { repeats: true });
}

export function transport() {
  const { status, outage } = app;
  const disabled = !status || outage !== null;
  const oldest = status?.history.frames?.[0] ?? Number.POSITIVE_INFINITY;
  return h(
    "div.transport",
    { role: "group", "aria-label": "Playback" },
    iconButton("back", "Step back", stepBack, { title: "Step back (,)", disabled: disabled || status.frame <= oldest }),
    status?.paused
      ? iconButton("play", "Resume", togglePause, { title: "Resume (p)", disabled })
      : iconButton("pause", "Pause", togglePause, { title: "Pause (p)", disabled }),
    iconButton("forward", "Step", stepForward, { title: "Step (.)", disabled }),
  );
}
