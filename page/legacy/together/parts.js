/** Small pieces that the screens for playing together share. */

import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { rememberedName } from "../../ui/name-form";
import { fill, h } from "../shell/dom.js";

/** @import { Child } from "../shell/dom.js" */

const NAME_KEY = "outflank-name";

/**
 * A part of a screen that others can change at any moment. It is drawn again only if its own data
 * has changed, and then keeps the focus, so that nobody's typing or pressing is disturbed.
 * @template Data
 * @param {HTMLElement} element
 * @param {(data: Data) => Child[]} draw
 */
export function region(element, draw) {
  let drawn = "";
  const nameOf = (/** @type {Element} */ part) =>
    part.getAttribute("aria-label") ?? part.textContent;
  return {
    element,
    show(/** @type {Data} */ data) {
      const key = JSON.stringify([data]);
      if (key === drawn) return;
      drawn = key;
      const focused = element.contains(document.activeElement) && document.activeElement;
      fill(element, ...draw(data));
      element.hidden = !element.firstChild;
      if (!focused) return;
      const controls = [...element.querySelectorAll("a, button")];
      const same = controls.find((control) => nameOf(control) === nameOf(focused));
      /** @type {HTMLElement} */ (same ?? element.closest("main"))?.focus({ preventScroll: true });
    },
  };
}

/**
 * A form with one field, for a name, which this browser remembers.
 * @param {string} label
 * @param {string | null} action The button's text. With none, a change is sent as it is made.
 * @param {(name: string) => unknown} onName
 * @param {string} [value]
 */
export function nameForm(label, action, onName, value = rememberedName()) {
  const input = h("input", { value, maxlength: 40, autocomplete: "nickname", dir: "auto" });
  /** @param {Event} event */
  function send(event) {
    event.preventDefault();
    try {
      localStorage.setItem(NAME_KEY, input.value);
    } catch {} // Storage may be refused, and the name is then asked for again.
    onName(input.value);
  }
  return h(
    "form",
    { class: "field-row", onsubmit: send, onchange: action ? null : send },
    h("label", { class: "field" }, h("span", {}, label), input),
    action && h("button", { class: "button primary" }, action),
  );
}

/**
 * @param {string} label
 * @param {string} address
 * @param {string} [kind]
 */
export function linkButton(label, address, kind = "") {
  return h("a", { class: `button small ${kind}`, href: address }, label);
}

/**
 * Show why there is nothing at this address.
 * @param {HTMLElement} root
 * @param {string} why
 */
export function showGone(root, why) {
  const play = h("p", {}, linkButton(t("shell.view.play"), href("play")));
  fill(root, h("div", { class: "sheet" }, h("h1", {}, t("together.title")), h("p", {}, why), play));
}
