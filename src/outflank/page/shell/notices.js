/** Lines at the top of the page, which outlast the screen that is shown. */

import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { t } from "./words.js";

/** The last notice under each name, even if it was dismissed. @type {Map<string, HTMLElement>} */
const notices = new Map();

/**
 * Show a notice in place of any other of its name. The same text is not shown twice running, so
 * one that was dismissed stays away.
 * @param {string} name
 * @param {string | null} text Null to take the notice away.
 * @param {{actions?: HTMLElement[], dismissible?: boolean}} [options]
 */
export function setNotice(name, text, { actions = [], dismissible = true } = {}) {
  const before = notices.get(name);
  if (before?.firstChild?.textContent === text) return;
  before?.remove();
  notices.delete(name);
  if (!text) return;
  const close = dismissible && iconButton("close", t("shell.dismiss"), () => notice.remove());
  /** @type {HTMLElement} */
  const notice = h("div", { class: "notice" }, h("p", {}, text), ...actions, close);
  notices.set(name, notice);
  document.getElementById("notices")?.append(notice);
}

/**
 * Say that something failed, where the screen has no better place for it.
 * @param {string} text
 */
export function showFailure(text) {
  setNotice("failure", null);
  setNotice("failure", text);
}
