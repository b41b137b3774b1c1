// The recent frames, a bar each, split by system.

import { h } from "../core/dom.js";
import { count, sum, time } from "../core/format.js";
import { canvas, picking } from "../widgets/canvas.js";
import { empty, legend, panel } from "../widgets/parts.js";

/** @import { Frame, Systems } from "../protocol.js" */
/** @import { Surface } from "../widgets/canvas.js" */

/** As many as the game keeps. The newest is at the right. */
const BARS = 240;
const LINES = 4;

/** @type {{ cell: number | null }} */
const cursor = { cell: null };

/** @param {number} place Among the plotted systems, or -1 for the rest. */
export function seriesColour(place) {
  return place < 0 ? "--other" : `--series-${place}`;
}

/**
 * A round height that most frames fit under. A few hiccups would flatten the rest.
 * @param {Frame[]} frames
 */
function ceiling(frames) {
  // A system may run in few of them.
  const totals = frames.flatMap(({ systems }) => systems || []).sort((a, b) => a - b);
  const step = Math.max(1, (1.3 * (totals[Math.floor(totals.length * 0.85)] ?? 0)) / LINES);
  const power = 10 ** Math.floor(Math.log10(step));
  return LINES * power * ([1, 2, 2.5, 5].find((round) => round * power >= step) ?? 10);
}

/**
 * @param {Surface} surface
 * @param {Frame[]} frames
 * @param {number} top
 */
function paint({ context, width, height, scale, colour }, frames, top) {
  const y = (/** @type {number} */ amount) => Math.round(height * (1 - amount / top));
  context.fillStyle = colour("--line");
  for (let line = 1; line <= LINES; line++) context.fillRect(0, y((top * line) / LINES), width, scale);

  for (const [place, { systems, parts }] of frames.entries()) {
    const bar = BARS - frames.length + place;
    const [left = 0, right = 0] = [bar, bar + 1].map((edge) => Math.round((edge * width) / BARS));
    const fill = (/** @type {string} */ variable, /** @type {number} */ from, /** @type {number} */ to) => {
      context.fillStyle = colour(variable);
      context.fillRect(left, y(to), Math.max(1, right - left - scale), y(from) - y(to));
    };
    if (bar === cursor.cell) fill("--line", 0, top);
    fill(seriesColour(-1), 0, systems);
    for (const part of parts.keys()) fill(seriesColour(part), sum(parts.slice(0, part)), sum(parts.slice(0, part + 1)));
    if (systems > top) fill("--text", top * 0.98, top);
  }
}

/**
 * @param {Frame[]} frames
 * @param {string} subject
 */
function caption(frames, subject) {
  const frame = cursor.cell === null ? undefined : frames[cursor.cell - BARS + frames.length];
  const covered = frame ? [frame] : frames;
  const mean = (/** @type {(frame: Frame) => number} */ part) => time(sum(covered.map(part)) / covered.length);
  const times = `${mean(({ systems }) => systems)} in ${subject}, of ${mean(({ whole }) => whole)}`;
  return frame ? `Frame ${count(frame.number)}: ${times}` : `Mean of ${frames.length}: ${times} a frame`;
}

/**
 * @param {Systems} all
 * @param {boolean} alone Whether to leave out the systems that have no colour.
 */
export function plot({ frames: whole, systems, plotted }, alone) {
  if (whole.length === 0) return panel("Recent frames", null, empty("No frames yet", "They appear as the game runs."));
  const frames = alone ? whole.map((frame) => ({ ...frame, systems: sum(frame.parts) })) : whole;
  const top = ceiling(frames);
  /** @type {[string, string][]} */
  const entries = plotted.map((place, part) => [systems[place]?.name ?? "", `var(${seriesColour(part)})`]);
  const subject = (alone && entries[0]?.[0]) || "systems";
  if (!alone && plotted.length < systems.length) entries.push(["the rest", `var(${seriesColour(-1)})`]);
  const marks = Array.from({ length: LINES + 1 }, (_, line) => h("span", {}, time(top * (1 - line / LINES))));
  const props = picking(cursor, { columns: BARS, rows: 1, first: BARS - frames.length, start: BARS - 1 });
  const picture = canvas("The time of recent frames", props, (surface) => paint(surface, frames, top));
  return panel(
    "Recent frames",
    h("span.quiet.figure", { id: "plot-caption" }, caption(frames, subject)),
    h(
      "div.padded",
      {},
      legend(entries),
      h("div.plot", {}, h("div.marks", {}, marks), picture),
      h("p.quiet", {}, alone ? "Choose it again to plot them all." : "Choose a system below to plot it alone."),
    ),
  );
}
