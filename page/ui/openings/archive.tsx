/** The archive's files: adding them, and taking them out again. */

import { signal } from "@preact/signals";
import { call, messageOf } from "../../shell/api";
import { readFiles } from "../../shell/files";
import type { AddedView, ArchiveView } from "../../shell/routes";
import type { Viewing } from "../../shell/views";
import { sentences, t } from "../../shell/words";
import { Button, FileButton } from "../buttons";
import { confirmed } from "../dialog";

const LARGEST_FILES_MB = 64;

/** Rises when games have been added or taken out. */
export const archiveChanges = signal(0);
/** What became of the last files. An import goes on if the player leaves. */
const report = signal<AddedView | null>(null);
let importing = Promise.resolve();

/** Begin to add files, after any that are being added. The explorer tells how it went. */
export function addToArchive(files: File[]) {
  report.value = { notes: [t("archive.adding")], errors: [] };
  importing = importing.then(async () => {
    report.value = await readFiles(files, LARGEST_FILES_MB)
      .then((sent) => call("POST /archive", { ...sent, name: files[0].name }))
      .catch((error) => ({ notes: [], errors: [messageOf(error)] }));
    archiveChanges.value += 1;
  });
}

async function takeOut(name: string | null) {
  await (name === null ? call("DELETE /archive") : call("DELETE /archive/files", { name }));
  report.value = null;
  archiveChanges.value += 1;
}

async function empty() {
  if (await confirmed(t("archive.clear_title"), t("archive.clear_text"), t("archive.clear"))) {
    await takeOut(null);
  }
}

export function ArchiveFiles({ archive: { view, error } }: { archive: Viewing<ArchiveView> }) {
  const files = Object.entries(view?.files ?? {});
  // A damaged archive has no view, and can still be emptied.
  const canChange = Boolean(view?.files || error);
  return (
    <div class="archive stack close">
      {view && <p class="muted small-print">{holdings(view)}</p>}
      {files.length > 0 && (
        <details class="small-print">
          <summary>{t("archive.files", { count: files.length })}</summary>
          {files.map(([file, count]) => (
            <p key={file} class="spread">
              <span>
                {file || t("archive.earlier")}{" "}
                <span class="muted">{t("archive.games", { count })}</span>
              </span>
              <Button
                kind="quiet small"
                label={t("archive.remove_file", { file: file || t("archive.earlier") })}
                onClick={() => takeOut(file)}
              >
                {t("archive.remove")}
              </Button>
            </p>
          ))}
        </details>
      )}
      {canChange && (
        <div class="actions">
          <FileButton kind="small" multiple onFiles={addToArchive}>
            {t("archive.add")}
          </FileButton>
          {view?.games !== 0 && (
            <Button kind="quiet small" onClick={empty}>
              {t("archive.clear")}
            </Button>
          )}
        </div>
      )}
      <div class="report small-print" role="status">
        {report.value?.errors.map((text) => (
          <p key={text} class="error">
            {text}
          </p>
        ))}
        {report.value?.notes.map((text) => (
          <p key={text}>{text}</p>
        ))}
      </div>
    </div>
  );
}

function holdings({ games, most, files }: ArchiveView) {
  return sentences(
    games ? t("archive.holds", { count: games }) : t("archive.none"),
    files !== null && !games && t("archive.how"),
    most !== null && t("archive.limit", { most }),
  );
}
