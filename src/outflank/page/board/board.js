/** A board that knows no rules: state in, chosen squares out. */

import { fill, h } from "../shell/dom.js";
import { colorName, labels, t } from "../shell/words.js";
import { arrowLayer } from "./arrows.js";
import { boardKeys } from "./keys.js";
import { drop, flip, prefersStillness, refuse, still } from "./motion.js";
import { playMoveSound } from "./sound.js";
import { COLUMNS, colorAt, squareAt } from "./squares.js";

/**
 * @typedef {import("./squares.js").Position} Position
 *
 * @typedef {object} Mark
 * @property {string} [kind] CSS classes. board.css draws "ring" and "lit".
 * @property {string} [text] A few characters drawn on the square, over any disc.
 * @property {string} [label] Added to the square's spoken name.
 *
 * @typedef {object} BoardState
 * @property {Pick<Position, "size" | "cells"> & Partial<Position>} position
 * @property {string | null} [last] The last move. If it is the one new disc, it is animated.
 * @property {boolean} [showMoves] Whether to mark and name the legal squares.
 * @property {boolean} [readOnly] Whether choosing a square does nothing.
 * @property {Record<string, Mark>} [marks]
 * @property {import("./arrows.js").Arrow[]} [arrows]
 *
 * @typedef {{cell: HTMLElement, disc: HTMLElement, mark: HTMLElement}} Square
 */

export class Board {
  element = h("div", { class: "board" });
  /** When, by `performance.now()`, the discs will have stopped moving. */
  settlesAt = 0;
  /** Whether it is seen from the other side, with a1 at the bottom right. */
  turned = false;

  /** @type {Map<string, Square>} */
  #squares = new Map();
  /** @type {BoardState | undefined} */
  #state;
  #label;
  #onSquare;
  #silent;

  /**
   * @param {object} [options]
   * @param {boolean} [options.silent] Whether its moves make no sound.
   * @param {string} [options.label] The board's spoken name.
   * @param {(square: string, typed: boolean) => unknown} [options.onSquare] Any square chosen.
   * @param {AbortSignal} [options.typeAnywhere] Until this aborts, a square's name can be typed
   *   with the focus anywhere in the page. Give it to one board at a time.
   */
  constructor({ label = t("board.name"), onSquare, typeAnywhere, silent = false } = {}) {
    this.#silent = silent;
    this.#label = label;
    this.#onSquare = onSquare;
    const onKey = boardKeys({
      size: () => this.#state?.position.size ?? 0,
      turned: () => this.turned,
      squareOf: (target) => this.#squareOf(target),
      focus: (square) => this.focus(square),
      choose: (square, typed) => this.#choose(square, typed),
      showTyped: (column) => this.#showTyped(column),
    });
    if (typeAnywhere) document.addEventListener("keydown", onKey, { signal: typeAnywhere });
    this.element.addEventListener("keydown", onKey);
    this.element.addEventListener("click", ({ target }) => this.#choose(this.#squareOf(target)));
    this.element.addEventListener("focusin", ({ target }) => this.#rove(target));
  }

  /** @param {BoardState} state */
  show(state) {
    const { position, last, showMoves, readOnly, marks } = state;
    const before = this.#state?.position;
    if (before?.size !== position.size) this.#build(position.size);
    else if (before.cells !== position.cells) this.#move(before, state);
    this.#state = state;
    this.element.dataset.turn = readOnly ? "" : (position.turn ?? "");
    for (const [name, { cell, disc, mark }] of this.#squares) {
      const color = colorAt(position, name);
      const flips = showMoves ? position.moves?.[name] : undefined;
      const legal =
        flips &&
        (flips.length ? t("board.legal_flips", { count: flips.length }) : t("board.legal"));
      const { kind = "", text = "", label } = marks?.[name] ?? {};
      const latest = name === last && t("board.last_move");
      cell.setAttribute("aria-label", labels(name, colorName(color), latest, legal, label));
      cell.classList.toggle("legal", Boolean(flips));
      cell.classList.toggle("last", name === last);
      cell.dataset.disc = color ?? "";
      disc.className = `disc ${color ?? "none"}`;
      mark.className = `mark ${kind}`;
      mark.textContent = text;
      cell.classList.toggle("marked", text !== "");
      cell.classList.toggle("glowing", color !== null && mark.classList.contains("lit"));
    }
    this.element.querySelector(".arrows")?.remove();
    if (state.arrows?.length) {
      this.element.append(arrowLayer(state.arrows, [...this.#squares.keys()]));
    }
  }

  /** Turn the board half way round. */
  turn() {
    this.turned = !this.turned;
    if (!this.#state) return;
    this.#build(this.#state.position.size);
    this.show(this.#state);
  }

  /**
   * Put the keyboard's focus on a square, or where it last was.
   * @param {string} [square]
   */
  focus(square) {
    const usual = /** @type {HTMLElement | null} */ (this.element.querySelector("[tabindex='0']"));
    (this.#squares.get(square ?? "")?.cell ?? usual)?.focus({ preventScroll: true });
  }

  /**
   * Show briefly that a square cannot be played.
   * @param {string} square
   */
  refuse(square) {
    const cell = this.#squares.get(square)?.cell;
    if (cell && !prefersStillness()) refuse(cell);
  }

  /** @param {number} size */
  #build(size) {
    const line = [...Array(size).keys()];
    if (this.turned) line.reverse();
    const rim = (/** @type {string} */ side, /** @type {string[]} */ names) =>
      h(
        "div",
        { class: side, "aria-hidden": "true" },
        ...names.map((at) => h("span", { "data-at": at })),
      );
    const hadFocus = this.element.contains(document.activeElement);
    this.#squares.clear();
    const rows = line.map((row) =>
      h("div", { role: "row" }, ...line.map((column) => this.#buildSquare(column, row))),
    );
    fill(
      this.element,
      rim(
        "columns",
        line.map((column) => COLUMNS[column]),
      ),
      rim(
        "rows",
        line.map((row) => String(row + 1)),
      ),
      h("div", { class: "felt", role: "grid", "aria-label": this.#label }, ...rows),
    );
    this.element.dataset.size = String(size);
    this.#rove(this.#squares.get(squareAt(size / 2 - 1, size / 2 - 1))?.cell);
    if (hadFocus) this.focus();
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #buildSquare(column, row) {
    const name = squareAt(column, row);
    const [disc, mark] = [h("span"), h("span", { "aria-hidden": "true" })];
    const cell = h("div", { class: "square", role: "gridcell", "data-square": name }, disc, mark);
    this.#squares.set(name, { cell, disc, mark });
    return cell;
  }

  /**
   * Animate the change if it is one move forward; anything else is drawn at once.
   * @param {BoardState["position"]} before
   * @param {BoardState} state
   */
  #move(before, { position, last }) {
    const changed = [...this.#squares].filter(
      ([name]) => colorAt(before, name) !== colorAt(position, name),
    );
    const mover = last && !colorAt(before, last) && colorAt(position, last);
    const oneMove = changed.every(
      ([name]) => colorAt(position, name) === mover && (name === last || colorAt(before, name)),
    );
    for (const [, { disc }] of changed) still(disc);
    if (!last || !oneMove) return;
    const times = prefersStillness()
      ? []
      : changed.map(([name, { disc }]) => (name === last ? drop(disc) : flip(disc, name, last)));
    this.settlesAt = performance.now() + Math.max(0, ...times);
    if (!this.#silent) playMoveSound(times.filter((_, index) => changed[index][0] !== last));
  }

  /** @param {string | undefined} square */
  #choose(square, typed = false) {
    if (square && this.#state && !this.#state.readOnly) this.#onSquare?.(square, typed);
  }

  /** @param {EventTarget | null} target */
  #squareOf(target) {
    if (!(target instanceof Element) || !this.element.contains(target)) return undefined;
    return target.closest(".square")?.getAttribute("data-square") ?? undefined;
  }

  /**
   * Make one square the board's only tab stop.
   * @param {EventTarget | null | undefined} target
   */
  #rove(target) {
    for (const { cell } of this.#squares.values()) cell.tabIndex = cell === target ? 0 : -1;
  }

  /** @param {string} column */
  #showTyped(column) {
    for (const label of this.element.querySelectorAll(".columns span")) {
      label.classList.toggle("typed", label.getAttribute("data-at") === column);
    }
  }
}
