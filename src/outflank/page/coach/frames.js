/** Lines of play as the server sends them: one frame for the start, and one for each disc. */

import { call } from "../shell/api.js";
import { sentences, sideName, t } from "../shell/words.js";

/**
 * @typedef {import("../board/squares.js").Color} Color
 * @typedef {import("../board/squares.js").Position} Position
 * @typedef {Record<string, import("../board/board.js").Mark>} Marks
 * @typedef {import("../shell/routes.js").Frame} Frame
 */

/**
 * @param {{start: string | null, moves: string, facts?: boolean}} line
 * @param {AbortSignal} signal
 * @returns {Promise<Frame[]>}
 */
export async function fetchFrames(line, signal) {
  return (await call("POST /line", line, signal)).frames;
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
export function placeIn(params, length, name = "at") {
  const at = params.get(name) ?? "";
  return /^\d+$/.test(at) ? Math.min(Number(at), length) : null;
}

/**
 * @param {readonly string[]} squares
 * @returns {Marks}
 */
export function lit(squares) {
  return Object.fromEntries(
    squares.map((square) => [square, { kind: "lit", label: t("line.marked") }]),
  );
}

/**
 * Return what a screen reader should say of a frame.
 * @param {Frame} frame
 */
export function narrate(frame) {
  const { move, color, flips } = frame;
  const said = color && { side: sideName(color), move: move ?? "", count: flips.length };
  const played = said ? t(flips.length ? "line.flips" : "line.plays", said) : t("line.start");
  return sentences(played, aftermath(frame));
}

/**
 * Return a sentence if a frame ends in a pass or ends the game.
 * @param {Frame} frame
 */
export function aftermath({ passed, position }) {
  const { black, white } = position.counts;
  if (!position.over) return passed ? t("line.passes", { side: sideName(passed) }) : "";
  if (black === white) return t("line.drawn", { black, white });
  const [most, fewest] = [Math.max(black, white), Math.min(black, white)];
  const empties = position.size ** 2 - black - white;
  return sentences(
    t("line.wins", { side: sideName(black > white ? "black" : "white"), most, fewest }),
    empties > 0 && t("line.empties", { count: empties, margin: most - fewest + empties }),
  );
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
  const [side, discs] = [sideName(blackScore > 0 ? "black" : "white"), Math.abs(blackScore)];
  if (!discs) return exact ? t("line.proven_draw") : t("line.level");
  return exact ? t("line.proven_win", { side, discs }) : t("line.leads", { side, discs });
}
