/** Copy a field's text, and return whether that worked. If not, the text is left selected. */
export function copyFrom(field: HTMLInputElement | HTMLTextAreaElement) {
  field.select();
  // A page shared over plain HTTP has no clipboard object; the older command still works there.
  return (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
}
