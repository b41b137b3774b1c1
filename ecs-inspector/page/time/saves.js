import { ask, loadSave } from "../core/api.js";
import { act, app } from "../core/app.js";
import { control, h } from "../core/dom.js";
import { button, notice, panel } from "../widgets/parts.js";

/** @import { Format, Loaded } from "../protocol.js" */

/** @param {string} hex */
function fromHex(hex) {
  return Uint8Array.from({ length: hex.length / 2 }, (_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));
}

/** @param {Format} format */
function download(format) {
  const save = async () => {
    const text = await ask("save", { format });
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(new Blob([format === "binary" ? fromHex(text) : text]));
    const ending = format === "binary" ? "save" : format;
    anchor.download = `${app.declaration.name.toLowerCase()}-${app.status?.frame}.${ending}`;
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
    return anchor.download;
  };
  return act("saves", save, { done: (name) => `Downloaded ${name}.` });
}

/**
 * @param {File} file
 * @param {Loaded} loaded
 */
function outcome({ name }, { version, missing }) {
  const reset = missing.length > 0 ? ` What it lacks is back at its first value: ${missing.join(", ")}.` : "";
  return `Loaded ${name}, of version ${version}.${reset}`;
}

/** @param {Event} event */
async function load(event) {
  const input = control(event);
  const file = input.files?.[0];
  if (file) await act("saves", () => loadSave(file), { done: (loaded) => outcome(file, loaded) });
  // Otherwise the same file could not be chosen again.
  input.value = "";
}

export function saves() {
  const actions = h(
    "div.actions",
    {},
    button("Download RON", () => download("ron")),
    button("Download JSON", () => download("json")),
    button("Download binary", () => download("binary")),
    h("label.button", {}, "Load a save…", h("input.unseen", { type: "file", onchange: load })),
  );
  const note = notice("saves") ?? h("p.quiet", {}, "A load replaces the game's state.");
  return panel("Saves", null, h("div.padded", {}, actions, note));
}
