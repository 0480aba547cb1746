/** The player's settings. They live on the server, so they follow the record, not the port. */

import { call } from "./api.js";
import { save, unsavedCalls } from "./saving.js";
import { followLanguage } from "./words.js";

/** @type {Record<string, string>} */
export const settings = {};

/** Fires "change" when a setting has changed. */
export const settingsChanges = new EventTarget();

const DARK = matchMedia("(prefers-color-scheme: dark)");
DARK.addEventListener("change", () => apply({}));

export async function loadSettings() {
  const onTheWay = unsavedCalls("POST /settings");
  const stored = await call("GET /settings");
  apply(Object.assign(stored, ...onTheWay, ...unsavedCalls("POST /settings")));
}

/**
 * @param {string} name
 * @param {string} value
 */
export function setSetting(name, value) {
  save("POST /settings", { [name]: value }); // First, since a new language reloads the page.
  apply({ [name]: value });
}

/** @param {string} name */
export function isOn(name) {
  return settings[name] === "on";
}

/** @param {Record<string, string>} changes */
function apply(changes) {
  Object.assign(settings, changes);
  const { theme = "auto" } = settings;
  const automatic = DARK.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "auto" ? automatic : theme;
  if (changes.language) followLanguage(changes.language);
  settingsChanges.dispatchEvent(new Event("change"));
}
