import { ask } from "../core/api.js";
import { act, app } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { bytes, count, counted } from "../core/format.js";
import { scrolls } from "../core/memory.js";
import { empty, meter, notice, panel } from "../widgets/parts.js";
import { changes, loadChanges } from "./changes.js";
import { saves } from "./saves.js";
import { pause, seek, sought } from "./transport.js";

/** @import { Screen } from "../core/app.js" */
/** @import { Status } from "../protocol.js" */

/**
 * @param {Status} status
 * @param {[number, number]} kept
 */
function slider({ frame, history }, [oldest, newest]) {
  const range = h("input", {
    type: "range",
    "aria-label": "Frame",
    min: oldest,
    max: newest,
    value: `${sought ?? frame}`,
    onpointerdown: pause,
    oninput: (event) => seek(control(event).valueAsNumber),
  });
  const where =
    frame < newest
      ? `${counted(newest - frame, "frame")} back. Resuming or editing drops the later ones.`
      : "Drag to rewind.";
  return h(
    "div.padded",
    {},
    range,
    h("div.ends", {}, h("span", {}, count(oldest)), h("span.quiet", {}, where), h("span", {}, count(newest))),
    h(
      "p.usage.quiet",
      {},
      meter(history.bytes / history.limit, false),
      `${counted(newest - oldest + 1, "frame")} in ${bytes(history.bytes)}, of at most ${bytes(history.limit)}`,
    ),
  );
}

/** @param {Status} status */
function timeline(status) {
  const { frames, recording, obstacle } = status.history;
  const onchange = (/** @type {Event} */ event) => {
    const on = control(event).checked;
    return act("record", () => ask("record", { on }));
  };
  const toggle = h("label", {}, h("input", { type: "checkbox", checked: recording, onchange }), "Record");
  const nothing = obstacle
    ? empty("This game cannot be rewound", obstacle)
    : empty("Recording is off", "With it on, each frame is copied while this page is open.");
  return panel("History", toggle, notice("record"), frames ? slider(status, frames) : nothing);
}

/** @type {Screen} */
export const time = {
  title: "Time",
  load: loadChanges,
  view: () =>
    app.status &&
    h("div.page.time", { ...scrolls("time"), tabindex: -1 }, timeline(app.status), saves(), changes(app.status)),
};
