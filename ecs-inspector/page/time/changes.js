// What changed between two frames.

import { ask } from "../core/api.js";
import { app, errors, orShow, refresh } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { button, dot, empty, error, itemName, link, panel } from "../widgets/parts.js";
import { Scroller } from "../widgets/scroller.js";
import { pause } from "./transport.js";

/** @import { Change, Changes, Status } from "../protocol.js" */

/** With no frames typed, it shows what the last frame did. */
const typed = { from: "", to: "", search: "" };
const scroller = new Scroller();
/** @type {(Changes & { first: number }) | null} */
let shown = null;

/** @param {Status} status */
function usualFrames({ frame, history }) {
  const to = /^\d+$/.test(typed.to) ? Number(typed.to) : frame;
  return { from: Math.max(to - 1, history.frames?.[0] ?? 0), to };
}

/** @param {Status} status */
async function compare(status) {
  const frames = usualFrames(status);
  for (const end of /** @type {const} */ (["from", "to"])) {
    const digits = typed[end].replaceAll(",", "").trim();
    if (!/^\d{0,15}$/.test(digits)) throw new Error(`\`${typed[end]}\` is no frame; type its number`);
    if (digits) frames[end] = Number(digits);
  }
  const window = scroller.window();
  return { ...(await ask("changes", { ...frames, search: typed.search, window })), first: window.first };
}

export async function loadChanges() {
  if (app.status?.paused && app.status.history.frames) {
    shown = await orShow("changes", compare(app.status));
  } else {
    shown = null;
    errors.delete("changes");
  }
}

/**
 * A value, with the words marked that the other value does not have in the same place.
 * @param {string | null} text
 * @param {string | null} other
 * @param {"del" | "ins"} mark
 */
function marked(text, other, mark) {
  if (text === null) return h("span.quiet", {}, "nothing");
  const [words = [], others = []] = [text, other ?? ""].map((whole) => whole.split(/([\s,:()[\]{}]+)/));
  const parts =
    words.length === others.length
      ? words.map((word, place) => (word === others[place] ? word : h(mark, {}, word)))
      : h(mark, {}, text);
  return h("code", { title: text }, parts);
}

/** @param {Change} change */
function row({ entity, name, before, after }) {
  const isComponent = app.declaration.components.some((component) => component.name === name);
  const what = name ? itemName(name) : h("em", {}, before === null ? "spawned" : "destroyed");
  const cells = [
    entity ? link(entity) : h("span.quiet", {}, "resource"),
    h("span.pick", {}, entity && isComponent && dot(name), what),
    marked(before, after, "del"),
    marked(after, before, "ins"),
  ];
  const views = cells.map((cell) => h("span", { role: "cell" }, cell));
  return h("div.change", { key: `${entity} ${name} ${before === null}`, role: "row" }, views);
}

/**
 * @param {keyof typeof typed} part
 * @param {string} label
 * @param {string} placeholder
 */
function box(part, label, placeholder) {
  const oninput = (/** @type {Event} */ event) => {
    typed[part] = control(event).value;
    scroller.reveal(0);
    refresh();
  };
  const kind = part === "search" ? "search" : "frame";
  return h("input", { type: "text", class: kind, "aria-label": label, placeholder, value: typed[part], oninput });
}

/** @param {Status} status */
function body({ paused, history }) {
  if (!history.frames) return empty("No frames are kept", "Comparing two needs the history.");
  if (!paused) return empty("The game is running", button("Pause to compare frames", pause));
  if (!shown) return error("changes");
  if (shown.total === 0) return typed.search ? empty("No change matches") : empty("Nothing changed");
  const headings = ["Entity", "What", "Before", "After"].map((text) => h("span", {}, text));
  const props = { role: "table", "aria-label": "Changes between the frames" };
  return [h("div.change.headings", {}, headings), scroller.view(props, shown.total, shown.first, shown.rows.map(row))];
}

/** @param {Status} status */
export function changes(status) {
  const { from, to } = usualFrames(status);
  const tally = shown && `${counted(shown.total, "change")}${shown.complete ? "" : ", and more that are not listed"}`;
  const tools = [
    h("span.quiet", {}, tally),
    box("search", "Filter the changes", "Filter by name or handle"),
    h("label", {}, "from", box("from", "From frame", `${from}`)),
    h("label", {}, "to", box("to", "To frame", `${to}`)),
  ];
  return panel("Changes", tools, body(status));
}
