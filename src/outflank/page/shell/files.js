/** Files between the page and the player's device. */

import { t } from "./words.js";

/**
 * Return a file's bytes to send, or several files as a form's. The server would hang up on too
 * many, so that is checked here.
 * @param {File[]} files
 * @param {number} megabytes
 */
export async function readFiles(files, megabytes) {
  if (new Blob(files).size > megabytes * 2 ** 20) {
    throw new Error(t("shell.too_large", { megabytes }));
  }
  const form = new FormData();
  for (const file of files) form.append("file", file);
  // A folder, or a file that has gone, would otherwise look like a lost server.
  const bytes = await (files.length > 1 ? new Response(form) : files[0]).arrayBuffer().catch(() => {
    throw new Error(t("shell.not_a_file"));
  });
  return new Blob([bytes]);
}

/**
 * Download a file that a route returned.
 * @param {{name: string, blob: Blob}} file
 */
export function saveFile({ name, blob }) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
