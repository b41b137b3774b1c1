// The bar at the top, and the notice under it.

import { app, errors, redraw } from "./core/app.js";
import { h } from "./core/dom.js";
import { count, counted } from "./core/format.js";
import { transport } from "./time/transport.js";
import { iconButton } from "./widgets/icons.js";

/** @import { Screen } from "./core/app.js" */

const OUTAGES = {
  gone: ["The game has gone.", "This is the last that it sent. The page carries on when it is back."],
  stalled: ["The game is not answering.", "It may be loading, at a breakpoint, or not calling frame()."],
  token: [
    "This address has the wrong token.",
    "Open the one that the game printed. Set ECS_INSPECTOR_TOKEN to keep it the same between runs.",
  ],
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let chosenTheme = localStorage.getItem("theme");

function applyTheme() {
  document.documentElement.dataset.theme = chosenTheme ?? (prefersDark.matches ? "dark" : "light");
  redraw();
}
prefersDark.addEventListener("change", applyTheme);
applyTheme();

function toggleTheme() {
  chosenTheme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", chosenTheme);
  applyTheme();
}

/** @param {Map<string, Screen>} screens */
export function header(screens) {
  const tabs = [...screens].map(([name, { title }], place) =>
    h("a", { href: `#${name}`, title: `Key: ${place + 1}`, "aria-current": name === app.screen && "page" }, title),
  );
  const state = app.outage ? "offline" : app.status?.paused ? "paused" : app.status ? "running" : "connecting";
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), app.declaration.name || "Inspector"),
    h("nav", { "aria-label": "Screens" }, tabs),
    app.status && [
      h("span.figure.quiet", {}, counted(app.status.entities, "entity", "entities")),
      h("span.figure", {}, h("span.quiet", {}, "frame "), h("span", { id: "frame" }, count(app.status.frame))),
    ],
    h("span.state", { class: state, id: "state" }, state),
    transport(),
    iconButton("theme", "Switch between light and dark", toggleTheme),
  );
}

export function notice() {
  const refusal = errors.get("transport") ?? errors.get("screen");
  const [what, advice] = app.outage ? OUTAGES[app.outage] : refusal ? ["The game refused:", refusal] : [];
  return h("div", { role: "status", id: "notice" }, what && h("p.notice", {}, h("strong", {}, what), " ", advice));
}
