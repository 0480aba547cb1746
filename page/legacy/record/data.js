/** Export, import and reset of everything that is kept about the player. */

import { call, messageOf } from "../../shell/api";
import { saveFile } from "../../shell/files";
import { t } from "../../shell/words";
import { button, confirmed, fileButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { importRecord } from "./import.js";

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
    saveFile(await call("GET /data"));
    return t("record.data.exported");
  }

  /** @param {File} file */
  async function importAll(file) {
    fill(outcome, t("record.data.checking"));
    const changes = await importRecord(file);
    await onChange();
    return changes;
  }

  async function reset() {
    const text = t("record.reset.text");
    if (!(await confirmed(t("record.reset.title"), text, t("record.reset.confirm")))) return "";
    await call("DELETE /record");
    await onChange();
    return t("record.reset.done");
  }

  return h(
    "section",
    { class: "card" },
    h("h2", {}, t("record.data.title")),
    h("p", { class: "muted" }, t("record.data.about")),
    h(
      "div",
      { class: "actions" },
      button(t("record.data.export"), () => report(exportAll)),
      fileButton(t("record.data.import"), (file) => report(() => importAll(file))),
      button(t("record.reset.button"), () => report(reset), "danger"),
    ),
    outcome,
  );
}
