/** Buttons, switches, choices and dialogs. */

import { isOn, setSetting } from "../../shell/settings";
import { t } from "../../shell/words";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";

/** @typedef {import("./dom.js").Child} Child */

let nextId = 0;

/**
 * A button. If `act` returns a promise, further presses do nothing until it settles.
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind] Further classes: "primary", "quiet", "danger", "small".
 */
export function button(label, act, kind = "") {
  return h("button", { type: "button", class: `button ${kind}`, onclick: oneAtATime(act) }, label);
}

/**
 * Return a function that does nothing while its last call is still at work.
 * @template {unknown[]} Args
 * @param {(...args: Args) => unknown} act
 */
export function oneAtATime(act) {
  let busy = false;
  return async (/** @type {Args} */ ...args) => {
    if (busy) return;
    busy = true;
    try {
      await act(...args);
    } finally {
      busy = false;
    }
  };
}

/**
 * A switch for an on-or-off setting.
 * @param {string} name
 * @param {string} label
 */
export function settingSwitch(name, label) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    checked: isOn(name),
    onchange: ({ target }) => setSetting(name, target.checked ? "on" : "off"),
  });
  return h("label", { class: "switch" }, input, label);
}

/**
 * One choice among a few, as a row of radio buttons.
 * @param {string} legend
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} onChoose
 */
export function choice(legend, options, chosen, onChoose) {
  const name = `choice-${nextId++}`;
  const radios = options.map(([value, label]) => {
    const onchange = () => onChoose(value);
    const input = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", {}, input, h("span", {}, label));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, ...radios));
}

/**
 * Return the options of a `choice`.
 * @param {string[]} values
 * @param {(value: string) => string} labelOf
 * @returns {[value: string, label: string][]}
 */
export function optionsOf(values, labelOf) {
  return values.map((value) => [value, labelOf(value)]);
}

/**
 * Show a modal dialog. It is removed when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const id = `dialog-${nextId++}`;
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-labelledby": id, onclose: ({ target }) => target.remove() },
    h("h2", { id }, title),
    ...children,
    iconButton("close", t("shell.close"), () => dialog.close()),
  );
  closeOnBackdrop(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * `closedby` would do this, but also for the second half of the double click that opened it.
 * @param {HTMLDialogElement} dialog
 */
function closeOnBackdrop(dialog) {
  /** @param {MouseEvent} event */
  const onBackdrop = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  let pressed = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressed = onBackdrop(event);
  });
  dialog.addEventListener("click", (event) => pressed && onBackdrop(event) && dialog.close());
}

/**
 * Ask before something that cannot easily be taken back.
 * @param {string} title
 * @param {string} text
 * @param {string} action
 * @param {string} [kind] The class of the button that accepts.
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, action, kind = "danger") {
  return new Promise((resolve) => {
    const cancel = button(t("shell.cancel"), () => dialog.close());
    const accept = button(action, () => dialog.close("yes"), kind);
    const dialog = openDialog(
      title,
      h("p", {}, text),
      h("div", { class: "actions" }, cancel, accept),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * A button that asks for a file, or for several.
 * @param {string} label
 * @param {(...files: File[]) => unknown} onFiles
 */
export function fileButton(label, onFiles, multiple = false) {
  const onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // So that the same file can be chosen again.
    if (files.length) onFiles(...files);
  };
  const input = h("input", { type: "file", multiple, hidden: true, onchange });
  const visible = button(label, () => input.click());
  return h("span", {}, visible, input);
}
