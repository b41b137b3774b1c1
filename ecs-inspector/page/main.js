// The page as a whole: its screens, their addresses, and the keys that work everywhere.

import { app, refresh, signals } from "./core/app.js";
import { h, render } from "./core/dom.js";
import { poll } from "./core/poll.js";
import { resources } from "./entities/resources.js";
import { entities } from "./entities/screen.js";
import { header, notice } from "./header.js";
import { storages } from "./storages/screen.js";
import { systems } from "./systems/screen.js";
import { time } from "./time/screen.js";
import { stepBack, stepForward, togglePause } from "./time/transport.js";

/** @import { Child } from "./core/dom.js" */

const screens = new Map(Object.entries({ entities, resources, storages, systems, time }));

/** A hidden screen stays in the document as it last was, and so keeps its place. @type {Map<string, Child>} */
const views = new Map();

function draw() {
  if (app.status) views.set(app.screen, screens.get(app.screen)?.view());
  const panels = [...screens].map(([name, { title }]) =>
    h("div.screen", { hidden: name !== app.screen, role: "region", "aria-label": title }, views.get(name)),
  );
  render(document.body, [header(screens), notice(), h("main", { class: app.outage && "outdated" }, panels)]);
  document.title = `${app.declaration.name || "Game"} · Inspector`;
}

/** An address is `#systems`, or `#entities/7v2`. */
function follow() {
  const [screen = "", entity = ""] = location.hash.slice(1).split("/");
  app.screen = screens.has(screen) ? screen : "entities";
  if (/^\d+v\d+$/.test(entity)) app.selected = entity;
  refresh();
}

/** @type {Map<string, () => unknown>} */
const keys = new Map([
  ["p", togglePause],
  [".", stepForward],
  [",", stepBack],
  ["/", () => /** @type {HTMLElement | null} */ (document.querySelector(".screen:not([hidden]) .search"))?.focus()],
]);
for (const [place, name] of [...screens.keys()].entries()) keys.set(`${place + 1}`, () => location.assign(`#${name}`));

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input[type=text], textarea, select");
  const action = keys.get(event.key);
  if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", follow);
addEventListener("resize", refresh);
signals.addEventListener("redraw", draw);

follow();
void poll(async () => screens.get(app.screen)?.load());
