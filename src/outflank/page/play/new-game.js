/** The dialog that begins a game. */

import { COLORS } from "../board/squares.js";
import { button, choice, openDialog, optionsOf } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { status } from "../shell/status.js";
import { levelName, sideName, t } from "../shell/words.js";
import { RULES_OPTIONS, SIZE_OPTIONS } from "./game.js";

/** @typedef {import("./game.js").Setup} Setup */

const OPPONENTS = ["easy", "medium", "hard", "expert", "master", "perfect", "friend"];

/**
 * @param {Setup} last The choices to start from.
 * @param {(setup: Setup) => void} onStart
 */
export function openNewGame(last, onStart) {
  const chosen = {
    opponent: last.level ?? "friend",
    color: /** @type {string} */ (last.color),
    size: String(last.size),
    rules: String(last.rules),
    opening: last.balanced ? "balanced" : "standard",
  };
  /** @type {(name: keyof typeof chosen, legend: string, options: [string, string][]) => HTMLFieldSetElement} */
  const field = (name, legend, options) =>
    choice(legend, options, chosen[name], (value) => {
      chosen[name] = value;
      update();
    });
  const fields = {
    opponent: field("opponent", t("play.new.opponent"), optionsOf(OPPONENTS, levelName)),
    color: field("color", t("play.new.color"), optionsOf(COLORS, sideName)),
    size: field("size", t("play.new.size"), SIZE_OPTIONS),
    rules: field("rules", t("play.new.rules"), RULES_OPTIONS),
    opening: field("opening", t("play.new.opening"), [
      ["standard", t("play.new.standard")],
      ["balanced", t("play.new.balanced")],
    ]),
  };
  const about = h("p", { class: "muted about" });
  const note = h("div", { class: "setup-note", "aria-live": "polite" });
  const start = button(t("play.new.start"), begin, "primary");

  /** @type {(name: keyof typeof chosen, value: string) => HTMLInputElement} */
  const radio = (name, value) =>
    /** @type {HTMLInputElement} */ (fields[name].querySelector(`[value="${value}"]`));

  function update() {
    const solved = status.levels[chosen.rules][Number(chosen.size)].includes("perfect");
    if (!solved && chosen.opponent === "perfect") radio("opponent", "master").click();
    radio("opponent", "perfect").disabled = !solved;
    fields.color.disabled = chosen.opponent === "friend";
    fields.opening.disabled = chosen.size !== "8" || chosen.rules !== "othello";
    about.textContent = t(`play.about.${chosen.opponent}`);
    fill(note, ...notes(solved));
  }

  /** @param {boolean} solved */
  function notes(solved) {
    if (chosen.opponent === "perfect" && chosen.color === "black") {
      const takeWhite = () => {
        radio("color", "white").click();
        start.focus();
      };
      const text = t("play.new.black_loses");
      return [h("p", {}, text), button(t("play.new.take_white"), takeWhite, "small")];
    }
    let text = solved ? "" : t("play.new.perfect_boards");
    if (chosen.rules === "reversi") {
      text = t("play.new.about_reversi");
    } else if (isBalanced()) {
      text = t("play.new.about_balanced");
    }
    return [h("p", { class: "muted" }, text)];
  }

  function isBalanced() {
    return chosen.opening === "balanced" && !fields.opening.disabled;
  }

  function begin() {
    dialog.close();
    onStart({
      level: chosen.opponent === "friend" ? null : chosen.opponent,
      color: chosen.color === "white" ? "white" : "black",
      size: Number(chosen.size),
      rules: chosen.rules === "reversi" ? "reversi" : "othello",
      balanced: isBalanced(),
    });
  }

  update();
  const dialog = openDialog(
    t("play.new.title"),
    h("div", { class: "opponents" }, fields.opponent, about),
    h("div", { class: "setup" }, fields.color, fields.size, fields.rules, fields.opening),
    note,
    start,
  );
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    begin();
  });
  radio("opponent", chosen.opponent).focus();
}
