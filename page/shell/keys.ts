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

/** For buttons that share one stop of the Tab key: arrows move among them, `across` to a row. */
export function stepFocus(event: KeyboardEvent, across = 0) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!step) return;
  event.preventDefault();
  const from = event.target as HTMLButtonElement;
  const buttons = [...(from.parentElement?.querySelectorAll("button") ?? [])];
  buttons[buttons.indexOf(from) + step]?.focus();
}
