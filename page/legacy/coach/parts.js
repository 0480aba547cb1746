/** Pieces that the coach's screens share. */

import { t } from "../../shell/words";
import { fill, h, isPlainKey } from "../shell/dom.js";
import { iconButton } from "../shell/icons.js";

export { keepAddress } from "../../shell/router";
export { waiting } from "../../shell/status";

/** @typedef {import("../shell/dom.js").Child} Child */

/** @type {Record<string, number>} */
const STEPS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };

/**
 * Buttons that step through a line. The arrow keys, Home and End do the same, off the board.
 * @param {(by: number) => unknown} step
 * @param {AbortSignal} signal
 */
export function stepper(step, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const onRadio = event.target instanceof HTMLInputElement && event.target.type === "radio";
    if (!isPlainKey(event) || onRadio || !(event.key in STEPS)) return;
    event.preventDefault();
    step(STEPS[event.key]);
  };
  addEventListener("keydown", onKey, { signal });
  return h(
    "div",
    { class: "stepper", "data-repeats": true },
    iconButton("first", t("line.first"), () => step(-Infinity)),
    iconButton("previous", t("line.previous"), () => step(-1)),
    iconButton("next", t("line.next"), () => step(1)),
    iconButton("last", t("line.last"), () => step(Infinity)),
  );
}

/**
 * Replace an element's children without losing the keyboard's place. A focus that was inside goes
 * to the control of the same name, or else to the first one, or else to the element itself.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, ...children);
  if (!focused || focused === element) return;
  const controls = [...element.querySelectorAll("button, a")];
  const same = controls.find((control) => nameOf(control) === nameOf(focused));
  if (!controls.length) element.tabIndex = -1;
  /** @type {HTMLElement} */ (same ?? controls[0] ?? element).focus({ preventScroll: true });
}

/** @param {Element} control */
function nameOf(control) {
  return control.getAttribute("data-name") ?? control.textContent;
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} href
 * @param {string} [kind]
 */
export function linkButton(label, href, kind = "") {
  return h("a", { class: `button small ${kind}`, href }, label);
}

/** @param {Child[]} buttons */
export function actions(...buttons) {
  return buttons.some(Boolean) && h("div", { class: "actions" }, ...buttons);
}

/** @param {import("../../shell/routes").Color} color */
export function disc(color) {
  return h("span", { class: `disc ${color}` });
}

/**
 * On a phone the panel is under the board: bring the board back after a choice made down there.
 * @param {HTMLElement} board
 */
export function reveal(board) {
  if (board.getBoundingClientRect().top < 0) scrollTo(0, 0);
}
