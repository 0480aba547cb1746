/** The player's settings. They live on the server, so they follow the record, not the port. */

import { get, post } from "./api.js";

/** @type {Record<string, string>} */
export const settings = {};

/** Fires "change" when a setting has changed. */
export const settingsChanges = new EventTarget();

export async function loadSettings() {
  apply(await get("settings"));
}

/**
 * @param {string} name
 * @param {string} value
 */
export function setSetting(name, value) {
  apply({ [name]: value });
  // If the server is away the page says so, and the choice still holds for this visit.
  post("settings", { [name]: value }).catch(() => {});
}

/** @param {string} name */
export function isOn(name) {
  return settings[name] === "on";
}

/** @param {Record<string, string>} changes */
function apply(changes) {
  Object.assign(settings, changes);
  document.documentElement.dataset.theme = settings.theme;
  settingsChanges.dispatchEvent(new Event("change"));
}
