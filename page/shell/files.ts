/** Files between the page and the player's device. */

import { t } from "./words";

export const LARGEST_FILE_MB = 4;

/**
 * Return the arguments that send some files, as app/uploads.py takes them. The server would hang
 * up on too many bytes, so that is checked here.
 */
export async function readFiles(files: File[], megabytes = LARGEST_FILE_MB) {
  if (new Blob(files).size > megabytes * 2 ** 20) {
    throw new Error(t("shell.too_large", { megabytes }));
  }
  const several = files.length > 1;
  const listing = several ? `${JSON.stringify(files.map(({ name, size }) => [name, size]))}\n` : "";
  // A folder, or a file that has gone, would otherwise look like a lost server.
  const bytes = await Promise.all(files.map((file) => file.arrayBuffer())).catch(() => {
    throw new Error(t("shell.not_a_file"));
  });
  return { file: new Blob([listing, ...bytes]), several };
}

/** Download a file that a route returned. */
export function saveFile({ name, blob }: { name: string; blob: Blob }) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
