/** Files between the page and the player's device. */

import { t } from "./words";

/**
 * Return a file's bytes to send, or several files as a form's. The server would hang up on too
 * many, so that is checked here.
 */
export async function readFiles(files: File[], megabytes: number) {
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

/** Download a file that a route returned. */
export function saveFile({ name, blob }: { name: string; blob: Blob }) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
