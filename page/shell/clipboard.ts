import { t } from "./words";

/** Copy a field's text, and say whether that worked. If not, the text is left selected. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null) {
  if (!field) return "";
  field.select();
  // A page shared over plain HTTP has no clipboard object; the older command still works there.
  const isCopied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  return t(isCopied ? "open.export.copied" : "open.export.selected");
}
