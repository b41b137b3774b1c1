import { ask } from "../core/api.js";
import { refresh } from "../core/app.js";
import { h } from "../core/dom.js";
import { count, counted, sum, time } from "../core/format.js";
import { empty, meter, numberCell, panel, table } from "../widgets/parts.js";
import { plot, seriesColour } from "./plot.js";

/** @import { Screen } from "../core/app.js" */
/** @import { Systems } from "../protocol.js" */

/** @type {Systems | null} */
let shown = null;
/** The place of the system that the plot picks out. @type {number | null} */
let selected = null;

/** @param {Systems} all */
function rows({ systems: listed, plotted }) {
  const total = sum(listed.map(({ recent }) => recent)) || 1;
  const most = Math.max(1, ...listed.map(({ recent }) => recent));
  return listed.map(({ name, phase, runs, last, mean, worst, recent }, place) => {
    const chosen = place === selected;
    const onclick = () => {
      selected = chosen ? null : place;
      refresh();
    };
    const style = { "--fill": `var(${seriesColour(plotted.indexOf(place))})` };
    const opens = listed[place - 1]?.phase !== phase;
    return h(
      "tr.selectable",
      { class: chosen && "chosen", style, onclick },
      h("td", {}, opens && phase),
      h(
        "td",
        {},
        h("button.plain.pick", { type: "button", "aria-pressed": chosen }, h("span.swatch"), h("code", {}, name)),
      ),
      numberCell(count(runs)),
      [last, mean, worst].map((amount) => numberCell(runs > 0 ? time(amount) : "–")),
      numberCell(`${((100 * recent) / total).toFixed(1)}%`),
      h("td.wide", {}, meter(recent / most, false)),
    );
  });
}

/** @type {Screen} */
export const systems = {
  title: "Systems",
  async load() {
    shown = await ask("systems", { selected });
  },
  view() {
    if (!shown) return null;
    if (shown.systems.length === 0)
      return empty("No systems", "Those of the schedule that frame() is given appear here.");
    const headings = ["Phase", "System", ">Runs", ">Last", ">Mean", ">Worst frame", ">Share", ""];
    const hint = h("span.quiet", {}, `${counted(shown.systems.length, "system")}; choose one to plot it alone`);
    return h("div.page.stack", {}, plot(shown), panel("Running order", hint, table(headings, rows(shown))));
  },
};
