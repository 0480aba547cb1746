/** Export, import and reset of everything that is kept about the player. */

import { download, messageOf, request, upload } from "../shell/api.js";
import { button, confirmed, fileButton } from "../shell/controls.js";
import { fill, h, plural } from "../shell/dom.js";
import { loadSettings } from "../shell/settings.js";

const LARGEST_FILE_MB = 128;

/** @param {() => Promise<void>} onChange */
export function dataSection(onChange) {
  const outcome = h("p", { role: "status" });

  /** @param {() => Promise<string>} work */
  async function report(work) {
    outcome.className = "";
    try {
      fill(outcome, await work());
    } catch (error) {
      outcome.className = "error";
      fill(outcome, messageOf(error));
    }
  }

  async function exportAll() {
    await download("data");
    return "Exported. Import that file on the other device.";
  }

  /** @param {File} file */
  async function importAll(file) {
    fill(outcome, "Checking the file…");
    const { changed } = await upload("data", file, LARGEST_FILE_MB);
    await Promise.all([loadSettings(), onChange()]);
    return changed
      ? `Imported ${plural(changed, "item")}.`
      : "Everything in that file is here already.";
  }

  async function reset() {
    const text = "This deletes your results and past games, on every board. It cannot be undone.";
    if (!(await confirmed("Reset your record?", text, "Reset"))) return "";
    await request("DELETE", "record");
    await onChange();
    return "Your record has been reset.";
  }

  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Your data"),
    h(
      "p",
      { class: "muted" },
      "It stays on the computer that runs Outflank. To move it, export it here and import it there.",
    ),
    h(
      "div",
      { class: "actions" },
      button("Export", () => report(exportAll)),
      fileButton("Import", (file) => report(() => importAll(file))),
      button("Reset record", () => report(reset), "danger"),
    ),
    outcome,
  );
}
