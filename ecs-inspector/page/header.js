// The bar at the top.

import { app, redraw } from "./core/app.js";
import { h } from "./core/dom.js";
import { focus } from "./core/focus.js";
import { count, counted } from "./core/format.js";
import { transport } from "./time/transport.js";
import { iconButton } from "./widgets/icons.js";
import { button } from "./widgets/parts.js";

/** @import { Screen } from "./core/app.js" */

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
  const { status, outage, declaration } = app;
  const errors = status?.errors ? h("span.badge.danger", { title: "Errors of systems" }, count(status.errors)) : null;
  const tabs = [...screens].map(([name, { title }], place) => {
    const props = { href: `#${name}`, title: `Key: ${place + 1}`, "aria-current": name === app.screen && "page" };
    return h("a", props, title, name === "systems" && errors);
  });
  const states = status?.states.map(({ name, current }) => h("span.badge", { title: name }, current));
  const state = outage ? "offline" : status?.paused ? "paused" : status ? "running" : "connecting";
  return h(
    "header",
    {},
    button("Skip to the content", () => focus(".scroller, .page"), { class: "skip" }),
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span.name", {}, declaration.name || "Inspector")),
    h("nav", { "aria-label": "Screens" }, tabs),
    h("span.states", { id: "states" }, states),
    status && [
      h("span.figure.quiet.population", {}, counted(status.entities, "entity", "entities")),
      h("span.figure", {}, h("span.quiet", {}, "frame "), h("span", { id: "frame" }, count(status.frame))),
    ],
    h("span.state", { class: state, id: "state" }, state),
    transport(),
    iconButton("theme", "Switch between light and dark", toggleTheme),
  );
}
