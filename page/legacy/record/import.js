/** Importing an exported record, which may be dropped on any screen. */

import { call, messageOf } from "../../shell/api";
import { readFiles } from "../../shell/files";
import { setNotice } from "../../shell/notices";
import { showAgain } from "../../shell/router";
import { loadSettings } from "../../shell/settings";
import { t } from "../../shell/words";
import { confirmed } from "../shell/controls.js";

const LARGEST_FROM_A_GUEST_MB = 128;

/**
 * Add an export to the record, and return a sentence about what that changed.
 * @param {File} file
 */
export async function importRecord(file) {
  const megabytes = (await call("GET /status")).guest ? LARGEST_FROM_A_GUEST_MB : Infinity;
  const { sentences } = await call("POST /data", { file: await readFiles([file], megabytes) });
  await loadSettings();
  return sentences.join(" ");
}

/**
 * Offer to import each of the files that is an export, and return the others.
 * @param {File[]} files
 */
export async function offerExports(files) {
  const others = [];
  for (const file of files) {
    if (await isExport(file)) await offer(file);
    else others.push(file);
  }
  return others;
}

/** @param {File} file */
async function isExport(file) {
  const head = file.slice(0, 100).text();
  return /^\s*\{\s*"format":\s*"outflank-data"/.test(await head.catch(() => ""));
}

/** @param {File} file */
async function offer(file) {
  const text = t("record.data.offer", { name: file.name });
  if (!(await confirmed(t("record.data.offer_title"), text, t("record.data.import"), "primary"))) {
    return;
  }
  setNotice("import", t("record.data.checking"));
  setNotice("import", await importRecord(file).catch(messageOf));
  showAgain();
}
