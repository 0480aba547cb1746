/** What the screen says of the position on the board, and of the move that led to it. */

import type { Frame, JudgementView, ReviewView, ValuesView } from "../../shell/routes";
import { waiting } from "../../shell/status";
import { minutesAndSeconds } from "../../shell/time";
import { labels, sentences, sideName, t } from "../../shell/words";
import { aftermath, outlook } from "../../ui/frames";
import type { Words } from "../../ui/stage";

/**
 * Say who is ahead, and how far the engine has looked: for `seconds`, if it was asked to.
 * @param ending How the game ended here, if not as the board says.
 */
export function outlookOn(
  frame: Frame,
  values: ValuesView | undefined,
  seconds: number | null,
  ending: string | null,
) {
  const { turn, over } = frame.position;
  if (over) return { verdict: ending ?? aftermath(frame), effort: "" };
  if (!values?.moves.length) return { verdict: waiting(t("shell.looking")), effort: "" };
  const { moves, depth, to_the_end, certainty, settled } = values;
  const [{ score, exact }] = moves;
  const proven = moves.filter((each) => each.exact).length;
  const reach = exact
    ? !settled && t("study.effort.others", { proven, count: moves.length })
    : labels(
        to_the_end ? t("study.effort.to_the_end") : t("study.effort.depth", { depth }),
        (to_the_end || seconds !== null) && t("study.effort.certainty", { certainty }),
      );
  return {
    verdict: outlook(turn === "black" ? score : -score, exact),
    effort: labels(reach, seconds !== null && minutesAndSeconds(seconds)),
  };
}

/** @param review That of the game, if the move is in its main line. */
export function wordsOn(frame: Frame, number: number, review: ReviewView | undefined): Words {
  const { move, position, mark = "" } = frame;
  const toMove = !position.over && t("play.to_move", { name: sideName(position.turn) });
  if (!move) return { lead: toMove || t("line.start"), text: review ? "" : t("study.help") };
  const name = `${number}. ${move}${mark}`;
  const passes = !position.over && aftermath(frame);
  const judged = review?.judgements[number - 1];
  if (!review || !judged) return { lead: labels(name, toMove), text: passes || "" };
  if (number <= review.given) return { lead: name, text: sentences(t("study.given"), passes) };
  if (judged.forced) return { lead: name, text: sentences(t("study.only_move"), passes) };
  const { grade, loss, best, reason, turning_point } = judged;
  const praise = review.summary?.finds.find(({ index }) => index === number - 1)?.text;
  const why = reason ?? (loss ? t("study.slight", { best }) : praise);
  return {
    lead: `${name} · ${gradeOf(judged)}`,
    text: sentences(why, turning_point, passes),
    tone: grade,
  };
}

/** Return "Mistake, loses 8 discs". */
export function gradeOf({ grade, loss: count, exact }: JudgementView) {
  const loss = count > 0 && t(`study.loss.${exact ? "proven" : "about"}`, { count });
  return labels(t(`study.grade.${grade}`), loss);
}
