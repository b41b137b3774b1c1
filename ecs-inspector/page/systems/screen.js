import { ask } from "../core/api.js";
import { app, refresh } from "../core/app.js";
import { h } from "../core/dom.js";
import { count, counted, frames, sum, time } from "../core/format.js";
import { remembered, scrolls } from "../core/memory.js";
import { empty, meter, panel } from "../widgets/parts.js";
import { orders, sorted, table } from "../widgets/table.js";
import { plot, seriesColour } from "./plot.js";

/** @import { Screen } from "../core/app.js" */
/** @import { System, Systems } from "../protocol.js" */
/** @import { Column } from "../widgets/table.js" */

/** @typedef {System & { place: number }} Row */

/** @type {(Systems & { alone: boolean }) | null} */
let shown = null;
/** The place of the system that is plotted alone. */
const state = remembered("systems", { selected: /** @type {number | null} */ (null) });

/**
 * @param {Systems} all
 * @param {string} id
 * @returns {Column<Row>[]}
 */
function columns({ systems: listed, span }, id) {
  const means = listed.map(({ mean }) => mean);
  const [total, most] = [sum(means) || 1, Math.max(1, ...means)];
  const covered = span ? frames(span) : "no frames";
  /** @type {(title: string, part: "last" | "mean" | "worst", hint: string) => Column<Row>} */
  const times = (title, part, hint) => ({
    title,
    hint,
    class: "number",
    key: (row) => row[part],
    cell: (row) => (row[part] > 0 ? time(row[part]) : "–"),
  });
  /** @param {Row} row */
  const label = ({ name, phase, schedule, place }) => {
    const before = listed[place - 1];
    const repeats = !orders[id] && before?.phase === phase && before.schedule === schedule;
    const props = { type: "button", "aria-pressed": place === state.selected };
    const pick = h("button.plain.pick", props, h("span.swatch"), h("code.name", { title: name }, name));
    return h("div.system", {}, h("span.when", {}, !repeats && phase), pick);
  };
  return [
    { title: "System", key: ({ name }) => name, cell: label },
    {
      title: "Runs",
      hint: "Since the game began",
      class: "number extra",
      key: (row) => row.runs,
      cell: (row) => count(row.runs),
    },
    times("This frame", "last", `Its time in frame ${count(app.status?.frame ?? 0)}`),
    times("Mean", "mean", `Its mean time a frame, over ${covered}`),
    times("Worst", "worst", `Its most in one frame, of ${covered}`),
    {
      title: "Share",
      hint: `Of the time of all systems, over ${covered}`,
      class: "number",
      key: ({ mean }) => mean,
      cell: ({ mean }) => `${((100 * mean) / total).toFixed(1)}%`,
    },
    { title: "", class: "wide extra", cell: ({ mean }) => meter(mean / most, false) },
  ];
}

/**
 * @param {Systems} all
 * @param {string | null} name
 * @param {number} schedule
 */
function runningOrder(all, name, schedule) {
  const id = `systems ${schedule}`;
  const rows = all.systems.map((system, place) => ({ ...system, place })).filter((row) => row.schedule === schedule);
  const rowProps = (/** @type {Row} */ { place }) => ({
    key: `${place}`,
    class: place === state.selected ? "selectable chosen" : "selectable",
    style: { "--fill": `var(${seriesColour(all.plotted.indexOf(place))})` },
    onclick: () => {
      state.selected = place === state.selected ? null : place;
      refresh();
    },
  });
  const title = all.schedules.length > 1 ? `Running order: ${name ?? "transient"}` : "Running order";
  const covered = all.span && h("span.quiet.figure", {}, `mean, worst and share of ${frames(all.span)}`);
  const shape = columns(all, id);
  return panel(title, covered, table(id, shape, sorted(id, shape, rows), rowProps));
}

/** @param {Systems} all */
function failures({ systems: listed }) {
  const failed = listed.filter(({ errors }) => errors > 0);
  const lines = failed.map(({ name, errors, error }) =>
    h("p.failure", {}, h("code", {}, name), h("span.badge.danger", {}, counted(errors, "error")), h("span", {}, error)),
  );
  const hint = h("span.quiet", {}, "the last that each system returned");
  return failed.length > 0 && panel("Errors", hint, h("div.padded", { steady: true }, lines));
}

/** @type {Screen} */
export const systems = {
  title: "Systems",
  async load() {
    const { selected } = state;
    shown = { ...(await ask("systems", { selected })), alone: selected !== null };
    if (selected !== null && selected >= shown.systems.length) state.selected = null;
  },
  view() {
    const all = shown;
    if (!all) return null;
    if (all.systems.length === 0) return empty("No systems", "Those of the game's schedules appear here.");
    const orderPanels = all.schedules.map((name, schedule) => runningOrder(all, name, schedule));
    return h(
      "div.page.stack",
      { ...scrolls("systems"), tabindex: -1 },
      plot(all, all.alone),
      failures(all),
      orderPanels,
    );
  },
};
