/** Lines of play as the server sends them: one frame for the start, and one for each disc. */

import { post } from "../shell/api.js";
import { capital, plural } from "../shell/dom.js";

/**
 * @typedef {import("../board/squares.js").Color} Color
 * @typedef {import("../board/squares.js").Position} Position
 * @typedef {Record<string, import("../board/board.js").Mark>} Marks
 *
 * @typedef {object} Facts
 * @property {Record<string, Color>} stable
 * @property {Record<string, "X" | "C">} risky
 * @property {string[][]} regions
 * @property {Record<Color, number>} mobility
 * @property {Record<string, number>} replies How many moves each legal move leaves the other side.
 *
 * @typedef {object} Frame
 * @property {string | null} move
 * @property {Color | null} color Who played it.
 * @property {string[]} flips
 * @property {Color | null} passed Who then had to pass.
 * @property {Position} position
 * @property {Facts} [facts]
 */

/**
 * @param {{start: string | null, moves: string, facts?: boolean}} line
 * @param {AbortSignal} signal
 * @returns {Promise<Frame[]>}
 */
export async function fetchFrames(line, signal) {
  return (await post("line", line, signal)).frames;
}

/**
 * Return the squares of a move list.
 * @param {string} transcript
 * @returns {string[]}
 */
export function movesOf(transcript) {
  return transcript.match(/../g) ?? [];
}

/**
 * Return the place in a line that an address asks for, if it is one.
 * @param {URLSearchParams} params
 * @param {number} length
 */
export function placeIn(params, length) {
  const at = params.get("at") ?? "";
  return /^\d+$/.test(at) ? Math.min(Number(at), length) : null;
}

/**
 * @param {string[]} squares
 * @returns {Marks}
 */
export function lit(squares) {
  return Object.fromEntries(squares.map((square) => [square, { kind: "lit", label: "marked" }]));
}

/**
 * Return what a screen reader should say of a frame.
 * @param {Frame} frame
 */
export function narrate(frame) {
  const { move, color, flips } = frame;
  const turned = flips.length ? `, flipping ${plural(flips.length, "disc")}` : "";
  const played = color ? `${capital(color)} plays ${move}${turned}.` : "The start.";
  return `${played} ${aftermath(frame)}`.trim();
}

/**
 * Return a sentence if a frame ends in a pass or ends the game.
 * @param {Frame} frame
 */
export function aftermath({ passed, position }) {
  const { black, white } = position.counts;
  if (!position.over) return passed ? `${capital(passed)} cannot move, and passes.` : "";
  if (black === white) return `The game is drawn, ${black}–${white}.`;
  return black > white ? `Black wins ${black}–${white}.` : `White wins ${white}–${black}.`;
}

/**
 * Return "+4", "0" or "−4".
 * @param {number} score
 */
export function signed(score) {
  return score > 0 ? `+${score}` : score < 0 ? `−${-score}` : "0";
}

/**
 * Say who is ahead, and whether that is proven.
 * @param {number} blackScore
 * @param {boolean} exact
 */
export function outlook(blackScore, exact) {
  const [side, discs] = [blackScore > 0 ? "Black" : "White", Math.abs(blackScore)];
  if (exact) return `Proven: ${discs ? `${side} wins by ${discs}` : "a draw"} with best play.`;
  return `Estimate: ${discs ? `${side} leads by about ${discs}` : "about level"}.`;
}
