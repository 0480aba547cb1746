/** Squares and positions, as data. */

import type { Color, PositionView } from "../shell/routes";

export type Position = PositionView;
/** As much of a position as it takes to draw one. */
export type Discs = Pick<Position, "size" | "cells"> & Partial<Pick<Position, "turn" | "moves">>;

export const COLUMNS = "abcdefgh";

export const COLORS: Color[] = ["black", "white"];

export function opponentOf(color: Color): Color {
  return color === "black" ? "white" : "black";
}

export function squareAt(column: number, row: number) {
  return `${COLUMNS[column]}${row + 1}`;
}

export function placeOf(square: string): [column: number, row: number] {
  return [COLUMNS.indexOf(square[0]), Number(square[1]) - 1];
}

export function colorAt(
  { size, cells }: Pick<Discs, "size" | "cells">,
  square: string,
): Color | null {
  const [column, row] = placeOf(square);
  const cell = cells[row * size + column];
  return cell === "X" ? "black" : cell === "O" ? "white" : null;
}

/** Return the discs after a legal move, to draw until the server's answer comes. */
export function preview(position: Position, move: string): Position {
  const cells = [...position.cells];
  for (const square of [move, ...position.moves[move]]) {
    const [column, row] = placeOf(square);
    cells[row * position.size + column] = position.turn === "black" ? "X" : "O";
  }
  return { ...position, cells: cells.join(""), moves: {} };
}
