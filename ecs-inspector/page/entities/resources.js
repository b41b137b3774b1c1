import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { scrolls } from "../core/memory.js";
import { empty } from "../widgets/parts.js";
import { cardView, keepTyping } from "./card.js";
import { cardKeys } from "./keys.js";
import { items } from "./value.js";

/** @import { Screen } from "../core/app.js" */
/** @import { Card } from "../protocol.js" */

/** @type {Card[] | null} */
let cards = null;

/** @type {Screen} */
export const resources = {
  title: "Resources",
  async load() {
    const fresh = await ask("resources", { items: items.shown });
    cards = keepTyping(null, cards ?? [], fresh);
  },
  view() {
    if (cards?.length === 0) return empty("No resources", "Those that the registry declares appear here.");
    const views = cards?.map((card) => cardView(null, card));
    return h("div.page", { ...scrolls("resources"), tabindex: -1, onkeydown: cardKeys }, h("div.resources", {}, views));
  },
};
