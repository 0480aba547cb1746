/** Squares and positions, as data. */

/**
 * @typedef {import("../shell/routes.js").Color} Color
 * @typedef {import("../shell/routes.js").PositionView} Position
 */

export const COLUMNS = "abcdefgh";

/** @type {Color[]} */
export const COLORS = ["black", "white"];

/**
 * @param {number} column
 * @param {number} row
 */
export function squareAt(column, row) {
  return `${COLUMNS[column]}${row + 1}`;
}

/**
 * @param {string} square
 * @returns {[column: number, row: number]}
 */
export function placeOf(square) {
  return [COLUMNS.indexOf(square[0]), Number(square[1]) - 1];
}

/**
 * @param {Pick<Position, "size" | "cells">} position
 * @param {string} square
 * @returns {Color | null}
 */
export function colorAt({ size, cells }, square) {
  const [column, row] = placeOf(square);
  const cell = cells[row * size + column];
  return cell === "X" ? "black" : cell === "O" ? "white" : null;
}

/**
 * Return the discs after a legal move, to draw until the server's answer comes.
 * @param {Position} position
 * @param {string} move
 * @returns {Position}
 */
export function preview(position, move) {
  const cells = [...position.cells];
  for (const square of [move, ...position.moves[move]]) {
    const [column, row] = placeOf(square);
    cells[row * position.size + column] = position.turn === "black" ? "X" : "O";
  }
  return { ...position, cells: cells.join(""), moves: {} };
}
