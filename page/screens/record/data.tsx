/** Export, import and reset of everything that is kept about the player. */

import { useState } from "preact/hooks";
import { hasStream as hasServer } from "#transport";
import { call, messageOf } from "../../shell/api";
import { catchUp } from "../../shell/channel";
import { saveFile } from "../../shell/files";
import { t } from "../../shell/words";
import { Button, FileButton } from "../../ui/buttons";
import { confirmed } from "../../ui/dialog";
import { importRecord } from "../../ui/files/record-import";

export function Data({ onChange }: { onChange: () => void }) {
  const [outcome, setOutcome] = useState({ text: "", kind: "" });
  const report = (work: Promise<string>) =>
    work.then(
      (text) => setOutcome({ text, kind: "" }),
      (error) => setOutcome({ text: messageOf(error), kind: "error" }),
    );

  async function exportAll() {
    saveFile(await call("GET /data"));
    return t("record.data.exported");
  }

  function importAll(file: File) {
    setOutcome({ text: t("record.data.checking"), kind: "" });
    return importRecord(file).finally(onChange);
  }

  async function reset() {
    const text = t("record.reset.text");
    if (!(await confirmed(t("record.reset.title"), text, t("record.reset.confirm")))) return "";
    await call("DELETE /record");
    catchUp();
    onChange();
    return t("record.reset.done");
  }

  return (
    <section class="card stack">
      <h2>{t("record.data.title")}</h2>
      <p class="muted">{hasServer ? t("record.data.about") : t("record.data.in_browser")}</p>
      <div class="actions">
        <Button onClick={() => report(exportAll())}>{t("record.data.export")}</Button>
        <FileButton onFiles={([file]) => report(importAll(file))}>
          {t("record.data.import")}
        </FileButton>
        <Button kind="danger" onClick={() => report(reset())}>
          {t("record.reset.button")}
        </Button>
      </div>
      <p role="status" class={outcome.kind}>
        {outcome.text}
      </p>
    </section>
  );
}
