/** A game as the server's `game_json` sends it, and what can be read off it. */

import { capital, plural } from "../shell/dom.js";
import { href } from "../shell/router.js";

/**
 * @typedef {import("../board/squares.js").Color} Color
 * @typedef {import("../board/squares.js").Position} Position
 * @typedef {{move: string, color: Color, flips: string[], after: Position}} Step
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {number} revision
 * @property {"played" | "imported" | "replay"} kind
 * @property {string | null} level Null for two people.
 * @property {Color | null} color The player's, against the computer.
 * @property {boolean} balanced
 * @property {Record<Color, string>} names
 * @property {Position} start
 * @property {Step[]} steps Passes included.
 * @property {string} transcript
 * @property {Position} position
 * @property {boolean} computer_to_move
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string | null} notice
 * @property {{winner: string, headline: string, detail: string, next_level: string | null} | null} result
 *
 * @typedef {object} Setup
 * @property {string | null} level
 * @property {Color} color
 * @property {number} size
 * @property {string} rules
 * @property {boolean} balanced
 */

/**
 * Return the choices that would begin another game like this one.
 * @param {Game} game
 * @returns {Setup}
 */
export function setupOf({ level, color, start, balanced }) {
  return { level, color: color ?? "black", size: start.size, rules: start.rules, balanced };
}

/**
 * Return "Othello" or "Reversi 6×6".
 * @param {{size: number, rules: string}} kind
 */
export function kindOf({ size, rules }) {
  return size === 8 ? capital(rules) : `${capital(rules)} ${size}×${size}`;
}

/**
 * Return the last square played in the first `count` steps.
 * @param {Game} game
 * @param {number} count
 */
export function lastMove(game, count) {
  return game.steps.slice(0, count).findLast((step) => step.move !== "pass")?.move;
}

/** @param {Game} game */
export function whoseTurn(game) {
  const name = game.names[game.position.turn];
  if (game.computer_to_move) return `${name} is thinking…`;
  return game.level ? "Your turn" : `${name} to move`;
}

/**
 * Return what a screen reader should say of the change from one game to the next.
 * @param {Game} before
 * @param {Game} game
 */
export function narrate(before, game) {
  const { black, white } = game.position.counts;
  const follows = game.transcript.startsWith(before.transcript);
  const moves = (follows ? game.steps.slice(before.steps.length) : [])
    .filter((step) => step.move !== "pass")
    .map(({ color, move, flips }) => {
      const turned = `, flipping ${plural(flips.length, "disc")}: ${flips.join(", ")}`;
      return `${game.names[color]} played ${move}${flips.length ? turned : ""}.`;
    });
  const next = game.result
    ? `${game.result.headline}. ${game.result.detail}`
    : (game.notice ?? (game.computer_to_move ? "" : `${whoseTurn(game)}.`));
  return [...moves.slice(-3), `Black ${black}, White ${white}.`, next].join(" ").trim();
}

/**
 * Return the address at which the coach reviews a game.
 * @param {string} start A board string.
 * @param {string} moves
 * @param {Color | null} side
 */
export function reviewHref(start, moves, side) {
  const usual = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;
  return href("review", { start: start === usual ? null : start, moves, side });
}
