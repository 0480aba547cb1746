/** What the review says of one move, and what it shows of it on the board. */

import { sentences, t } from "../../shell/words";
import { lit, outlook } from "../coach/frames.js";

/**
 * @typedef {import("../coach/frames.js").Frame} Frame
 * @typedef {import("./judged-game.js").JudgedGame} JudgedGame
 */

/**
 * Return the coach's word on the last of `at` moves.
 * @param {JudgedGame} game
 * @param {number} at
 */
export function verdictOn(game, at) {
  const judged = game.judgements[at - 1];
  if (!judged) return at ? t("review.not_judged") : t("review.step_through");
  if (at <= game.given) return t("review.given");
  const { reason, turning_point, best, loss, forced, decided } = judged;
  if (reason) return sentences(reason, turning_point, decided && t("review.decided"));
  if (forced) return t("review.only_move");
  if (loss) return t("review.slight", { best, count: loss });
  return game.find(at)?.text ?? t("review.no_better");
}

/**
 * Return who is likely to win after `at` moves.
 * @param {JudgedGame} game
 * @param {Frame[]} frames
 * @param {number} at
 * @param {boolean} inDiscs
 */
export function outlookAt(game, frames, at, inDiscs) {
  const judged = game.judgements[at - 1];
  if (!judged || frames[at].position.over) return "";
  const black = game.chances[at - 1];
  if (inDiscs) return outlook(judged.black_score, judged.exact);
  return t("review.chances_now", { move: judged.move, black, white: 100 - black });
}

/**
 * Return the board to show. A reason that tells what the better move achieves is drawn only on the
 * board `before` the move, since the move may have changed the discs that it speaks of.
 * @param {JudgedGame} game
 * @param {Frame[]} frames
 * @param {number} at
 * @param {boolean} before
 * @returns {import("../../board/board").BoardState}
 */
export function boardAt(game, frames, at, before) {
  const { position, move: last } = frames[before ? at - 1 : at];
  const fault = game.fault(at);
  if (!fault) return { position, last, marks: lit(game.find(at)?.squares ?? []), readOnly: true };
  const drawn = before || !fault.shown_before;
  const marks = lit(drawn ? fault.squares : []);
  marks[fault.best] = { kind: `better ${frames[at].color}`, label: t("review.better_mark") };
  if (before) marks[fault.move] = { kind: "played", text: "✕", label: t("trial.played") };
  return { position, last, marks, arrows: drawn ? [...fault.arrows] : [], readOnly: true };
}
