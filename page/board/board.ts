/** A board that knows no rules: state in, chosen squares out. */

import { colorName, labels, t } from "../shell/words";
import { type Arrow, arrowLayer } from "./arrows";
import { html } from "./elements";
import { boardKeys } from "./keys";
import { drop, flip, prefersStillness, refuse, still } from "./motion";
import { playMoveSound } from "./sound";
import { COLUMNS, colorAt, type Discs, squareAt } from "./squares";

export interface Mark {
  /** CSS classes. board.css draws "ring", "lit", "played" and "better". */
  kind?: string;
  /** A few characters drawn on the square, over any disc. */
  text?: string;
  /** Added to the square's spoken name. */
  label?: string;
}

export type Marks = Record<string, Mark>;

export interface BoardState {
  position: Discs;
  /** The last move. If it is the one new disc, it is animated. */
  last?: string | null;
  /** Whether to mark and name the legal squares. */
  showMoves?: boolean;
  /** Whether choosing a square does nothing. */
  readOnly?: boolean;
  /** Whether it is seen from the other side, with a1 at the bottom right. */
  turned?: boolean;
  marks?: Marks;
  arrows?: Arrow[];
}

export interface BoardOptions {
  /** The board's spoken name. */
  label?: string;
  /** Hears any square chosen. If it returns false, the square is shown to be refused. */
  onSquare?: (square: string, typed: boolean) => unknown;
  /** Until this aborts, a square's name can be typed anywhere. Give it to one board at a time. */
  typeAnywhere?: AbortSignal;
  /** Whether its moves make no sound. */
  silent?: boolean;
}

export class Board {
  #squares = new Map<string, { cell: HTMLElement; disc: HTMLElement; mark: HTMLElement }>();
  #state: BoardState | undefined;
  #label;
  #onSquare;
  #silent;

  /** @param element An empty element of the class "board". */
  constructor(
    readonly element: HTMLElement,
    { label = t("board.name"), onSquare, typeAnywhere, silent = false }: BoardOptions = {},
  ) {
    this.#silent = silent;
    this.#label = label;
    this.#onSquare = onSquare;
    const onKey = boardKeys({
      size: () => this.#state?.position.size ?? 0,
      turned: () => Boolean(this.#state?.turned),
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

  show(state: BoardState) {
    const { position, last, showMoves, readOnly, turned, marks } = state;
    const before = this.#state?.position;
    if (before?.size !== position.size || !turned !== !this.#state?.turned) this.#build(state);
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

  /** Put the keyboard's focus on a square, or where it last was. */
  focus(square?: string) {
    const usual = this.element.querySelector<HTMLElement>("[tabindex='0']");
    (this.#squares.get(square ?? "")?.cell ?? usual)?.focus({ preventScroll: true });
  }

  /** Show briefly that a square cannot be played. */
  refuse(square: string) {
    const cell = this.#squares.get(square)?.cell;
    if (cell && !prefersStillness()) refuse(cell);
  }

  #build({ position: { size }, turned }: BoardState) {
    const line = [...Array(size).keys()];
    if (turned) line.reverse();
    const rim = (side: string, names: string[]) =>
      html(
        "div",
        { class: side, "aria-hidden": "true" },
        ...names.map((at) => html("span", { "data-at": at })),
      );
    const hadFocus = this.element.contains(document.activeElement);
    this.#squares.clear();
    const rows = line.map((row) =>
      html("div", { role: "row" }, ...line.map((column) => this.#buildSquare(column, row))),
    );
    this.element.replaceChildren(
      rim(
        "columns",
        line.map((column) => COLUMNS[column]),
      ),
      rim(
        "rows",
        line.map((row) => String(row + 1)),
      ),
      html("div", { class: "felt", role: "grid", "aria-label": this.#label }, ...rows),
    );
    this.element.dataset.size = String(size);
    this.#rove(this.#squares.get(squareAt(size / 2 - 1, size / 2 - 1))?.cell);
    if (hadFocus) this.focus();
  }

  #buildSquare(column: number, row: number) {
    const name = squareAt(column, row);
    const [disc, mark] = [html("span"), html("span", { "aria-hidden": "true" })];
    const cell = html(
      "div",
      { class: "square", role: "gridcell", "data-square": name },
      disc,
      mark,
    );
    this.#squares.set(name, { cell, disc, mark });
    return cell;
  }

  /** Animate the change if it is one move forward; anything else is drawn at once. */
  #move(before: Discs, { position, last }: BoardState) {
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
    if (!this.#silent) playMoveSound(times.filter((_, index) => changed[index][0] !== last));
  }

  #choose(square: string | undefined, typed = false) {
    if (!square || !this.#state || this.#state.readOnly) return;
    if (this.#onSquare?.(square, typed) === false) this.refuse(square);
  }

  #squareOf(target: EventTarget | null) {
    if (!(target instanceof Element) || !this.element.contains(target)) return undefined;
    return target.closest(".square")?.getAttribute("data-square") ?? undefined;
  }

  /** Make one square the board's only tab stop. */
  #rove(target: EventTarget | null | undefined) {
    for (const { cell } of this.#squares.values()) cell.tabIndex = cell === target ? 0 : -1;
  }

  #showTyped(column: string) {
    for (const label of this.element.querySelectorAll(".columns span")) {
      label.classList.toggle("typed", label.getAttribute("data-at") === column);
    }
  }
}
