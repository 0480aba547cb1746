/** Setting up a position: by placing discs, or from a board string or a move list. */

import { Board } from "../board/board.js";
import { colorAt, placeOf } from "../board/squares.js";
import { fetchFrames } from "../coach/frames.js";
import { actions } from "../coach/parts.js";
import { messageOf } from "../shell/api.js";
import { button, choice } from "../shell/controls.js";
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
  const draft = { size: from.size, cells: from.cells, turn: String(from.turn), rules: from.rules };
  let brush = "black";
  const board = new Board({ label: "Board to set up", onSquare: paint, typeAnywhere: signal });
  const inHand = h("input", { type: "number", min: 0, max: 32, value: from.supply?.black });
  const supply = h("label", { class: "field" }, h("span", {}, "Discs in Black’s hand"), inHand);
  const typed = h("input", { type: "text", autocapitalize: "off", spellcheck: "false" });
  const error = h("p", { class: "error", role: "alert" });
  const empties = () => [...draft.cells].filter((cell) => cell === "-").length;

  /** @param {Partial<typeof draft>} changes */
  function change(changes) {
    Object.assign(draft, changes);
    // With no passes, the side to move holds the odd disc.
    inHand.value = String(Math.floor((empties() + Number(draft.turn === "black")) / 2));
    draw();
  }

  function draw() {
    board.show({ position: { size: draft.size, cells: draft.cells } });
    supply.hidden = draft.rules !== "reversi";
  }

  /** @param {string} square */
  function paint(square) {
    const [column, row] = placeOf(square);
    if (column >= draft.size || row < 0 || row >= draft.size) return;
    const painted = colorAt(draft, square) === brush ? "empty" : brush;
    change({ cells: [...draft.cells].with(row * draft.size + column, CELLS[painted]).join("") });
    announce(`${square} ${painted}`);
  }

  /** @param {number} size */
  function reset(size) {
    const side = "-".repeat(size / 2 - 1);
    const rows = "-".repeat(size * (size / 2 - 1));
    const cells = `${rows}${side}OX${side}${side}XO${side}${rows}`;
    change({ size, cells: draft.rules === "reversi" ? "-".repeat(size * size) : cells });
  }

  /** @returns {Line} */
  function chosen() {
    const text = typed.value.trim();
    const isBoard = text && !/[a-h]\s*\d/i.test(text.normalize("NFKC"));
    if (isBoard) return { start: text, moves: "" };
    const hands = `reversi ${inHand.value}/${Math.max(0, empties() - Number(inHand.value))}`;
    const rules = draft.rules === "reversi" ? ` ${hands}` : "";
    return { start: `${draft.cells} ${CELLS[draft.turn]}${rules}`, moves: text };
  }

  async function finish() {
    try {
      await fetchFrames(chosen(), signal);
      onDone(chosen());
    } catch (refusal) {
      fill(error, messageOf(refusal));
    }
  }

  /** @type {(...names: string[]) => [string, string][]} */
  const options = (...names) => names.map((name) => [name.toLowerCase(), name]);
  const sizes = ["4", "6", "8"].map((n) => /** @type {[string, string]} */ ([n, `${n}×${n}`]));
  const panel = h(
    "div",
    { class: "panel" },
    h("div", { class: "heading" }, h("h1", {}, "Set up a position")),
    choice("Place", options("Black", "White", "Empty"), brush, (value) => {
      brush = value;
    }),
    actions(
      button("Clear", () => change({ cells: "-".repeat(draft.size ** 2) }), "small"),
      button("Starting position", () => reset(draft.size), "small"),
    ),
    choice("To move", options("Black", "White"), draft.turn, (turn) => change({ turn })),
    choice("Board", sizes, String(draft.size), (size) => reset(Number(size))),
    choice("Rules", options("Othello", "Reversi"), draft.rules, (rules) => change({ rules })),
    supply,
    h("label", { class: "field" }, h("span", {}, "A board string, or moves from here"), typed),
    error,
    actions(
      button("Analyse it", finish, "primary"),
      button("Cancel", () => onDone(null)),
    ),
  );
  typed.addEventListener("keydown", ({ key }) => key === "Enter" && finish());
  fill(root, h("div", { class: "stage coach" }, board.element, panel));
  draw();
  board.focus();
}
