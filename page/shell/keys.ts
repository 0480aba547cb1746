/** Whose a key press is. */

/** Whether a key press is free for the page to use: not a shortcut, and not meant for a field. */
export function isPlainKey(event: KeyboardEvent) {
  const taken = event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented;
  const onRadio = event.target instanceof HTMLInputElement && event.target.type === "radio";
  return !taken && !isEditing(event) && !(onRadio && event.key.startsWith("Arrow"));
}

/** Whether an event belongs to a text field or a dialog. */
export function isEditing({ target }: Event) {
  const fields = "textarea, select, input:not([type=checkbox], [type=radio])";
  const inField = target instanceof Element && target.matches(fields);
  return inField || document.querySelector("dialog[open]") !== null;
}
