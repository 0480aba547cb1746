/** Importing an exported record, which may be dropped on any screen. */

import { call, messageOf } from "../../shell/api";
import { catchUp } from "../../shell/channel";
import { readFiles } from "../../shell/files";
import { tell } from "../../shell/notices";
import { showAgain } from "../../shell/router";
import { loadSettings } from "../../shell/settings";
import { status } from "../../shell/status";
import { sentences, t } from "../../shell/words";
import { confirmed } from "../dialog";

const LARGEST_FROM_A_GUEST_MB = 128;

/** Add an export to the record, and say what that changed. */
export async function importRecord(chosen: File) {
  const { file } = await readFiles(
    [chosen],
    status.value.guest ? LARGEST_FROM_A_GUEST_MB : Infinity,
  );
  const imported = await call("POST /data", { file });
  await loadSettings();
  catchUp();
  return sentences(...imported.sentences);
}

/** Offer to import each of the files that is an export, and return the others. */
export async function offerExports(files: File[]) {
  const others = [];
  for (const file of files) {
    if (await isExport(file)) await offer(file);
    else others.push(file);
  }
  return others;
}

async function isExport(file: File) {
  const head = file.slice(0, 100).text();
  return /^\s*\{\s*"format":\s*"outflank-data"/.test(await head.catch(() => ""));
}

async function offer(file: File) {
  const text = t("record.data.offer", { name: file.name });
  if (await confirmed(t("record.data.offer_title"), text, t("record.data.import"), "primary")) {
    tell("import", t("record.data.checking"));
    tell("import", await importRecord(file).catch(messageOf));
    showAgain();
  }
}
