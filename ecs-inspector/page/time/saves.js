import { ask, loadSave } from "../core/api.js";
import { act, app } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { button, error, panel } from "../widgets/parts.js";

/** What the last download or load did. */
let outcome = "";

/** @param {() => Promise<string>} action */
function report(action) {
  outcome = "";
  return act("saves", async () => {
    outcome = await action();
  });
}

/** @param {"ron" | "json"} format */
async function download(format) {
  const text = await ask("save", { format });
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([text]));
  anchor.download = `${app.declaration.name.toLowerCase()}-${app.status?.frame}.${format}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  return `Downloaded ${anchor.download}.`;
}

/** @param {Event} event */
async function load(event) {
  const input = control(event);
  const file = input.files?.[0];
  if (file) await report(async () => `Loaded ${file.name}, of version ${await loadSave(file)}.`);
  // Otherwise the same file could not be chosen again.
  input.value = "";
}

export function saves() {
  const actions = h(
    "div.actions",
    {},
    button("Download RON", () => report(() => download("ron"))),
    button("Download JSON", () => report(() => download("json"))),
    h("label.button", {}, "Load a save…", h("input.unseen", { type: "file", accept: ".ron,.json", onchange: load })),
  );
  const note = outcome || "A load replaces the game's state. It reads RON and JSON.";
  return panel("Saves", null, h("div.padded", {}, actions, error("saves") || h("p.quiet", { role: "status" }, note)));
}
