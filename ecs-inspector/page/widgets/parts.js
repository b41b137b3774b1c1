// Small things that several screens show.

import { app, redraw } from "../core/app.js";
import { h } from "../core/dom.js";
import { notices, placed } from "../core/notices.js";
import { iconButton } from "./icons.js";

/** @import { Child, Children, Props } from "../core/dom.js" */
/** @import { Handle } from "../protocol.js" */

/**
 * What there is to say about a control.
 * @param {string} id
 */
export function notice(id) {
  const { text, kind, insist } = notices.get(id) ?? {};
  if (!kind) return null;
  placed.add(id);
  const dismiss = () => {
    notices.delete(id);
    redraw();
  };
  return h(
    "p.message",
    kind === "done" ? { class: "done", role: "status" } : { class: "error", role: "alert" },
    h("span.gap", {}, text),
    insist && button("Edit anyway", insist),
    kind !== "standing" && iconButton("cross", "Dismiss", dismiss),
  );
}

/**
 * @param {string} title
 * @param {Children} advice
 */
export function empty(title, ...advice) {
  return h("div.empty", {}, h("strong", {}, title), h("p", {}, advice));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** @param {Handle} entity */
export function link(entity) {
  return h("a.handle", { href: `#entities/${entity}` }, entity);
}

/**
 * A component keeps its hue on every screen. The golden angle keeps neighbours apart.
 * @param {string} name
 */
export function hue(name) {
  const place = app.declaration.components.findIndex((component) => component.name === name);
  return { "--hue": `${Math.round(255 + place * 137.5) % 360}` };
}

/**
 * The name of a component, resource or event, with its layer set back.
 * @param {string} name
 */
export function itemName(name) {
  const start = name.lastIndexOf(".") + 1;
  return h("span.name", { title: name }, h("span.layer", {}, name.slice(0, start)), name.slice(start));
}

/** @param {string} name */
export function dot(name) {
  return h("span.dot", { style: hue(name) });
}

/**
 * A bar that is filled to a share. With `warns`, it changes colour near the end.
 * @param {number} share
 * @param {boolean} [warns]
 */
export function meter(share, warns = true) {
  const level = warns && (share >= 1 ? "full" : share >= 0.8 && "high");
  const width = share > 0 ? `max(2px, ${Math.min(1, share) * 100}%)` : "0";
  return h("span.meter", { class: level }, h("span", { style: { width } }));
}

/**
 * @param {string} title
 * @param {Child} tools
 * @param {Children} body
 */
export function panel(title, tools, ...body) {
  return h("section.panel", { tabindex: -1, "aria-label": title }, h("div.bar", {}, h("h2", {}, title), tools), body);
}

/**
 * @param {[string, string][]} entries Each label, and the CSS colour that it explains.
 */
export function legend(entries) {
  const swatch = (/** @type {string} */ background) => h("span.swatch", { style: { background } });
  return h(
    "div.legend",
    {},
    entries.map(([label, colour]) => h("span", {}, swatch(colour), label)),
  );
}
