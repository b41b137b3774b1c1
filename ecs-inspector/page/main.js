// The page as a whole: its screens, their addresses, and the keys that work everywhere.

import { app, refresh, selection, signals } from "./core/app.js";
import { h, render } from "./core/dom.js";
import { focus, keepingFocus } from "./core/focus.js";
import { dropNotices, placed } from "./core/notices.js";
import { poll } from "./core/poll.js";
import { resources } from "./entities/resources.js";
import { entities } from "./entities/screen.js";
import { footer } from "./footer.js";
import { header } from "./header.js";
import { storages } from "./storages/screen.js";
import { systems } from "./systems/screen.js";
import { time } from "./time/screen.js";
import { stepBack, stepForward, togglePause } from "./time/transport.js";

/** @import { Child } from "./core/dom.js" */

const screens = new Map(Object.entries({ entities, resources, storages, systems, time }));

/** A hidden screen stays in the document as it last was, and so keeps its place. @type {Map<string, Child>} */
const views = new Map();

function draw() {
  placed.clear();
  if (app.status) views.set(app.screen, screens.get(app.screen)?.view());
  const panels = [...screens].map(([name, { title }]) =>
    h(
      "div.screen",
      { hidden: name !== app.screen, tabindex: -1, role: "region", "aria-label": title },
      views.get(name),
    ),
  );
  const main = h("main", { class: app.outage && "outdated" }, panels);
  keepingFocus(() => render(document.body, [header(screens), main, footer()]));
  document.title = `${app.declaration.name || "Game"} · Inspector`;
}

/**
 * An address is `#systems`, or `#entities/7v2`.
 * @param {Event} [change] Without one the page is loading, and the list stays where it was.
 */
function follow(change) {
  const [screen = "", entity = ""] = location.hash.slice(1).split("/");
  app.screen = screens.has(screen) ? screen : "entities";
  if (/^\d+v\d+$/.test(entity)) Object.assign(selection, { entity, sought: !!change || entity !== selection.entity });
  dropNotices();
  refresh();
}

/** @type {Map<string, () => unknown>} */
const keys = new Map([
  ["p", togglePause],
  [".", stepForward],
  [",", stepBack],
  ["/", () => focus(".search")],
]);
for (const [place, name] of [...screens.keys()].entries()) keys.set(`${place + 1}`, () => location.assign(`#${name}`));

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input[type=text], textarea, select");
  const action = keys.get(event.key);
  if (event.key === "Escape" && typing && event.target === document.activeElement) focus(".scroller, .page");
  if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!(event.repeat && action === togglePause)) action();
});
addEventListener("hashchange", follow);
addEventListener("resize", refresh);
signals.addEventListener("redraw", draw);

follow();
void poll(async () => screens.get(app.screen)?.load());
