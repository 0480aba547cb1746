/** The dialog that begins a game. */

import { button, choice, openDialog } from "../shell/controls.js";
import { capital, fill, h } from "../shell/dom.js";
import { status } from "../shell/status.js";

/** @typedef {import("./game.js").Setup} Setup */

/** @type {Record<string, string>} */
const OPPONENTS = {
  easy: "Grabs the most discs, and will hand you a corner.",
  medium: "Looks about three moves ahead, and knows what corners are worth.",
  hard: "Looks about six moves ahead, and plays the ending exactly.",
  expert: "About as strong as a good club player.",
  master: "Full strength, at about a second a move.",
  perfect: "Never does worse than perfect play.",
  friend: "Two people take turns at this screen.",
};

/** @type {(values: string[]) => [string, string][]} */
const named = (values) => values.map((value) => [value, capital(value)]);

/**
 * @param {Setup} last The choices to start from.
 * @param {(setup: Setup) => void} onStart
 */
export function openNewGame(last, onStart) {
  const chosen = {
    opponent: last.level ?? "friend",
    color: /** @type {string} */ (last.color),
    size: String(last.size),
    rules: last.rules,
    opening: last.balanced ? "balanced" : "standard",
  };
  /** @type {(name: keyof typeof chosen, legend: string, options: [string, string][]) => HTMLFieldSetElement} */
  const field = (name, legend, options) =>
    choice(legend, options, chosen[name], (value) => {
      chosen[name] = value;
      update();
    });
  const fields = {
    opponent: field("opponent", "Opponent", named(Object.keys(OPPONENTS))),
    color: field("color", "You play", named(["black", "white"])),
    size: field(
      "size",
      "Board",
      ["4", "6", "8"].map((size) => [size, `${size}×${size}`]),
    ),
    rules: field("rules", "Rules", named(["othello", "reversi"])),
    opening: field("opening", "Opening", named(["standard", "balanced"])),
  };
  const about = h("p", { class: "muted about" });
  const note = h("div", { class: "setup-note", "aria-live": "polite" });
  const start = button("Start game", begin, "primary");

  /** @type {(name: keyof typeof chosen, value: string) => HTMLInputElement} */
  const radio = (name, value) =>
    /** @type {HTMLInputElement} */ (fields[name].querySelector(`[value="${value}"]`));

  function update() {
    const solved = status.levels[chosen.rules][Number(chosen.size)].includes("perfect");
    if (!solved && chosen.opponent === "perfect") radio("opponent", "master").click();
    radio("opponent", "perfect").disabled = !solved;
    fields.color.disabled = chosen.opponent === "friend";
    fields.opening.disabled = chosen.size !== "8" || chosen.rules !== "othello";
    about.textContent = OPPONENTS[chosen.opponent];
    fill(note, ...notes(solved));
  }

  /** @param {boolean} solved */
  function notes(solved) {
    if (chosen.opponent === "perfect" && chosen.color === "black") {
      const takeWhite = () => {
        radio("color", "white").click();
        start.focus();
      };
      const text = "White wins this board with perfect play, so Black cannot win.";
      return [h("p", {}, text), button("Take White", takeWhite, "small")];
    }
    let text = solved ? "" : "Perfect plays the solved games: 4×4, and 6×6 Othello.";
    if (chosen.rules === "reversi") {
      text = "The original rules: you fill the centre first, and each side owns half the discs.";
    } else if (isBalanced()) {
      text = "Begins eight random moves in, with the game about even.";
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
      rules: chosen.rules,
      balanced: isBalanced(),
    });
  }

  update();
  const dialog = openDialog(
    "New game",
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
