/** Building elements. Strings always become text, never markup. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Make an element. A function is a listener (`onclick`); `true` and `false` set and omit an
 * attribute, so write ARIA states as strings.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Make an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Element | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Replace an element's children, leaving out those that are false or null.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Have a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  const region = document.getElementById("announcer");
  // A new node each time, so that the same words twice are said twice.
  region?.append(h("p", {}, text));
  if (region && region.childElementCount > 4) region.firstElementChild?.remove();
}

/**
 * Whether a key press is free for the page to use: not a shortcut, and not typing in a field.
 * @param {KeyboardEvent} event
 */
export function isPlainKey(event) {
  const taken = event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented;
  return !taken && !isEditing(event);
}

/**
 * Whether an event belongs to a text field or a dialog.
 * @param {Event} event
 */
export function isEditing(event) {
  const fields = "textarea, select, input:not([type=checkbox], [type=radio])";
  const inField = event.target instanceof Element && event.target.matches(fields);
  return inField || document.querySelector("dialog[open]") !== null;
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
