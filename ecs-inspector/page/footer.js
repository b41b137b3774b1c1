// The notices that belong to no control on screen. They take room at the foot of the page, and so cover nothing.

import { app, redraw } from "./core/app.js";
import { h } from "./core/dom.js";
import { notices, placed } from "./core/notices.js";
import { iconButton } from "./widgets/icons.js";
import { notice } from "./widgets/parts.js";

/** @import { Outage } from "./core/api.js" */

/** @type {Outage | null} */
let dismissed = null;

/** @param {Outage} outage */
function words(outage) {
  if (outage === "stalled") return ["The game is not answering.", "It may be loading, or at a breakpoint."];
  if (outage === "token") return ["This page has the wrong token.", "Open the address that the game printed."];
  const next = app.status?.returns
    ? "The page carries on when it is back."
    : "When you start it again, open the new address that it prints.";
  return ["The game has gone.", `This is the last that it sent. ${next}`];
}

/** @param {Outage} outage */
function outageView(outage) {
  const [what, advice] = words(outage);
  const dismiss = () => {
    dismissed = outage;
    redraw();
  };
  const text = h("span.gap", {}, h("strong", {}, what), " ", advice);
  return h("p.message.error", {}, text, iconButton("cross", "Dismiss", dismiss));
}

/** Call it after the screen's view. */
export function footer() {
  if (dismissed !== app.outage) dismissed = null;
  const homeless = [...notices].filter(([id, { kind }]) => !placed.has(id) && (kind !== "standing" || id === "screen"));
  const views = homeless.map(([id]) => notice(id));
  return h("footer", { role: "status", id: "notice" }, app.outage && !dismissed && outageView(app.outage), views);
}
