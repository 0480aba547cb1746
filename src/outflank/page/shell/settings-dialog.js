import { choice, openDialog, settingSwitch } from "./controls.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { setSetting, settings } from "./settings.js";

/** @type {[string, string][]} */
const THEMES = [
  ["auto", "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
];

const KEYS = [
  ["f5", "Type a square to play there"],
  ["Arrows, Enter", "Move about the board, and play"],
  ["U, R", "Undo, redo"],
  ["?", "Hint"],
  ["N", "New game"],
];

export function settingsButton() {
  return iconButton("settings", "Settings", () => {
    const keys = KEYS.flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]);
    openDialog(
      "Settings",
      settingSwitch("sound", "Sound"),
      settingSwitch("coach", "Coach: warn me of a blunder"),
      choice("Theme", THEMES, settings.theme, (theme) => setSetting("theme", theme)),
      h("section", { class: "keys" }, h("h3", {}, "Keys"), h("dl", {}, ...keys)),
    );
  });
}
