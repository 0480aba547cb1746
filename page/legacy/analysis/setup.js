/** Setting up a position: by placing discs, or from a board string or a move list. */

import { COLORS, colorAt, placeOf } from "../../board/squares";
import { messageOf } from "../../shell/api";
import { colorName, labels, sideName, t } from "../../shell/words";
import { fetchFrames } from "../coach/frames.js";
import { actions } from "../coach/parts.js";
import { RULES_OPTIONS, SIZE_OPTIONS } from "../play/game.js";
import { Board } from "../shell/board.js";
import { button, choice, optionsOf } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";

/** @typedef {{start: string | null, moves: string}} Line */

/** @type {Record<string, string>} */
const CELLS = { black: "X", white: "O", empty: "-" };

/**
 * @param {HTMLElement} root
 * @param {import("../coach/frames.js").Position} from
 * @param {(line: Line | null) => void} onDone Called with null if the player cancels.
 * @param {AbortSignal} signal
 */
export function mountSetup(root, from, onDone, signal) {
  const draft = {
    size: from.size,
    cells: from.cells,
    turn: String(from.turn),
    rules: String(from.rules),
  };
  let brush = "black";
  const board = new Board({ label: t("setup.board"), onSquare: paint, typeAnywhere: signal });
  const inHand = h("input", { type: "number", min: 0, value: from.supply?.black });
  const supply = h("label", { class: "field" }, h("span", {}, t("setup.in_hand")), inHand);
  const typed = h("input", { type: "text", autocapitalize: "off", spellcheck: "false" });
  const error = h("p", { class: "error", role: "alert" });
  const empties = () => [...draft.cells].filter((cell) => cell === "-").length;

  // With no passes, the side to move holds the odd disc.
  const usualHand = () => Math.floor((empties() + Number(draft.turn === "black")) / 2);

  /** @param {Partial<typeof draft>} changes */
  function change(changes) {
    Object.assign(draft, changes);
    inHand.value = String(usualHand());
    draw();
  }

  function draw() {
    board.show({ position: { size: draft.size, cells: draft.cells } });
    inHand.placeholder = String(usualHand());
    for (const radio of turns.querySelectorAll("input")) radio.checked = radio.value === draft.turn;
    supply.hidden = draft.rules !== "reversi";
  }

  /** @param {string} square */
  function paint(square) {
    const [column, row] = placeOf(square);
    if (column >= draft.size || row < 0 || row >= draft.size) return;
    const painted = colorAt(draft, square) === brush ? "empty" : brush;
    const at = row * draft.size + column;
    change({ cells: draft.cells.slice(0, at) + CELLS[painted] + draft.cells.slice(at + 1) });
    announce(labels(square, colorName(painted)));
  }

  /** @param {number} size */
  function reset(size) {
    const side = "-".repeat(size / 2 - 1);
    const rows = "-".repeat(size * (size / 2 - 1));
    const cells = `${rows}${side}OX${side}${side}XO${side}${rows}`;
    const blank = "-".repeat(size * size);
    change({ size, turn: "black", cells: draft.rules === "reversi" ? blank : cells });
  }

  /** @returns {Line} */
  function chosen() {
    const text = typed.value.trim();
    const [first] = text.normalize("NFKC").split(";"); // In OBF, scores of moves may follow.
    if (first && !/[a-h]\s*\d/i.test(first)) return { start: first, moves: "" };
    const rules = draft.rules === "reversi" ? ` reversi ${hands()}` : "";
    return { start: `${draft.cells} ${CELLS[draft.turn]}${rules}`, moves: text };
  }

  function hands() {
    const black = inHand.value ? Number(inHand.value) : usualHand();
    if (inHand.validity.badInput || !Number.isInteger(black) || black < 0 || black > empties()) {
      throw new Error(t("setup.bad_hand", { most: empties() }));
    }
    return `${black}/${empties() - black}`;
  }

  async function finish() {
    try {
      const line = chosen();
      await fetchFrames(line, signal);
      onDone(line);
    } catch (refusal) {
      fill(error, messageOf(refusal));
    }
  }

  const sides = optionsOf(COLORS, sideName);
  const turns = choice(t("setup.to_move"), sides, draft.turn, (turn) => change({ turn }));
  const panel = h(
    "div",
    { class: "panel" },
    h("div", { class: "heading" }, h("h1", {}, t("setup.title"))),
    choice(t("setup.place"), [...sides, ["empty", t("setup.empty")]], brush, (value) => {
      brush = value;
    }),
    actions(
      button(t("setup.clear"), () => change({ cells: "-".repeat(draft.size ** 2) }), "small"),
      button(t("setup.start"), () => reset(draft.size), "small"),
    ),
    turns,
    choice(t("play.new.size"), SIZE_OPTIONS, String(draft.size), (size) => reset(Number(size))),
    choice(t("play.new.rules"), RULES_OPTIONS, draft.rules, (rules) => change({ rules })),
    supply,
    h("label", { class: "field" }, h("span", {}, t("setup.typed")), typed),
    error,
    actions(
      button(t("setup.analyse"), finish, "primary"),
      button(t("shell.cancel"), () => onDone(null)),
    ),
  );
  typed.addEventListener("keydown", ({ key }) => key === "Enter" && finish());
  fill(root, h("div", { class: "stage coach" }, board.element, panel));
  draw();
  board.focus();
}
