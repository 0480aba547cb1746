/** The player's settings. They live on the server, so they follow the record, not the port. */

import { signal } from "@preact/signals";
import { call } from "./api";
import { save, unsavedCalls } from "./saving";
import { followLanguage } from "./words";

/** A component that reads a setting is drawn again when it changes. */
export const settings = signal<Record<string, string>>({});

const DARK = matchMedia("(prefers-color-scheme: dark)");
DARK.addEventListener("change", () => apply({}));

export async function loadSettings() {
  const onTheWay = unsavedCalls("POST /settings");
  const stored = await call("GET /settings");
  apply(Object.assign(stored, ...onTheWay, ...unsavedCalls("POST /settings")));
}

export function setSetting(name: string, value: string) {
  save("POST /settings", { [name]: value }); // First, since a new language reloads the page.
  apply({ [name]: value });
}

export function isOn(name: string) {
  return settings.value[name] === "on";
}

function apply(changes: Record<string, string>) {
  settings.value = { ...settings.value, ...changes };
  const { theme = "auto" } = settings.value;
  const automatic = DARK.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "auto" ? automatic : theme;
  if (changes.language) followLanguage(changes.language);
}
