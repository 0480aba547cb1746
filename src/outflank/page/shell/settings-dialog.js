import { choice, openDialog, settingSwitch } from "./controls.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { setSetting, settings } from "./settings.js";
import { languageNames, t } from "./words.js";

/** @type {[string, string][]} */
const THEMES = [
  ["auto", t("shell.theme.auto")],
  ["light", t("shell.theme.light")],
  ["dark", t("shell.theme.dark")],
];

/** @type {[string, string][]} */
const LANGUAGES = [["auto", t("shell.language.auto")], ...Object.entries(languageNames)];

const KEYS = [
  ["f5", t("shell.keys.square")],
  [t("shell.keys.arrow_keys"), t("shell.keys.arrows")],
  ["U, R", t("shell.keys.undo")],
  ["?", t("shell.keys.hint")],
  ["N", t("shell.keys.new_game")],
];

export function settingsButton() {
  return iconButton("settings", t("shell.settings"), () => {
    const keys = KEYS.flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]);
    openDialog(
      t("shell.settings"),
      settingSwitch("sound", t("shell.sound")),
      settingSwitch("coach", t("shell.coach")),
      choice(t("shell.theme.title"), THEMES, settings.theme, (theme) => setSetting("theme", theme)),
      choice(t("shell.language.title"), LANGUAGES, settings.language, (language) =>
        setSetting("language", language),
      ),
      h("section", { class: "keys" }, h("h3", {}, t("shell.keys.title")), h("dl", {}, ...keys)),
    );
  });
}
