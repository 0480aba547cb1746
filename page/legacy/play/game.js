/** A game as the application sends it, and what can be read off it. */

import { href } from "../../shell/router";
import { sentences, t } from "../../shell/words";
import { optionsOf } from "../shell/controls.js";

/**
 * @typedef {import("../../shell/routes").Color} Color
 * @typedef {import("../../board/squares").Position} Position
 * @typedef {import("../../shell/routes").StepView} Step
 * @typedef {import("../../shell/routes").GameView} Game
 *
 * @typedef {object} Setup
 * @property {string | null} level
 * @property {Color} color
 * @property {number} size
 * @property {Position["rules"]} rules
 * @property {boolean} balanced
 * @property {number} handicap Corners that `color` begins with.
 * @property {string | null} [clock] Such as "5+3".
 * @property {string} [start] With `moves`, a position to play on from.
 * @property {string} [moves]
 */

/**
 * Return the choices that would begin another game like this one.
 * @param {Game} game
 * @returns {Setup}
 */
export function setupOf({ setup: { level, color, size, balanced, handicap, clock }, start }) {
  return { level, color, size, rules: start.rules, balanced, handicap, clock };
}

/**
 * Return "Othello" or "Reversi 6×6".
 * @param {{size: number, rules: string}} kind
 */
export function kindOf({ size, rules }) {
  const name = t(`play.rules.${rules}`);
  return size === 8 ? name : t("play.kind", { rules: name, size });
}

/**
 * Return the kind of game, unless it is the usual one.
 * @param {{size: number, rules: string}} kind
 */
export function unusualKind(kind) {
  return (kind.size !== 8 || kind.rules !== "othello") && kindOf(kind);
}

export const SIZE_OPTIONS = optionsOf(["4", "6", "8"], (size) => `${size}×${size}`);
export const RULES_OPTIONS = optionsOf(["othello", "reversi"], (rules) => t(`play.rules.${rules}`));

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
  if (game.computer_to_move) return t("play.thinking", { name });
  return game.level ? t("play.your_turn") : t("play.to_move", { name });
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
      const said = { name: game.names[color], move, count: flips.length, flips };
      return t(flips.length ? "play.flipped" : "play.played", said);
    });
  const next = game.result
    ? sentences(
        t("shell.spoken", { heading: game.result.headline }),
        game.result.detail,
        game.result.rating?.text,
      )
    : (game.notice ??
      (game.computer_to_move ? "" : t("shell.spoken", { heading: whoseTurn(game) })));
  return sentences(...moves.slice(-3), t("line.counts", { black, white }), next);
}

/**
 * Return the address at which the coach reviews a game.
 * @param {string} start A board string.
 * @param {string} moves
 * @param {Color | null} side
 * @param {string} game Its id, which tells it from another game with the same moves.
 */
export function reviewHref(start, moves, side, game) {
  const usual = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;
  return href("review", { start: start === usual ? null : start, moves, side, game });
}
