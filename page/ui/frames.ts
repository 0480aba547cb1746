/**
 * Moves as the application sends them: a frame for the start, and one for each disc placed. The main
 * line comes first. A frame follows the one before it, unless it has a `parent`: then it begins a
 * variation from there.
 */

import type { Marks } from "../board/board";
import type { Frame } from "../shell/routes";
import { sentences, sideName, t } from "../shell/words";

/** Return the index of the frame before this one, or -1 for the start. */
export function parentOf(frames: Frame[], at: number) {
  return frames[at].parent ?? at - 1;
}

/** Return the indexes of the moves that can follow a frame, its own line's first. */
export function childrenOf(frames: Frame[], at: number) {
  return [...frames.keys()].filter((index) => parentOf(frames, index) === at);
}

/** Return the indexes from the start to a frame, both included. */
export function pathTo(frames: Frame[], at: number): number[] {
  return at < 0 ? [] : [...pathTo(frames, parentOf(frames, at)), at];
}

/** Return the frame that is some moves on from this one, or back. It stops at the line's ends. */
export function stepFrom(frames: Frame[], at: number, by: number): number {
  const next = by < 0 ? parentOf(frames, at) : by > 0 ? childrenOf(frames, at)[0] : undefined;
  return next === undefined || next < 0 ? at : stepFrom(frames, next, by - Math.sign(by));
}

/** Return some texts, such as comments by their lines, for an address. Empty ones are left out. */
export function packed(entries: (string | undefined)[][]) {
  const texts = entries.filter(([, text]) => text);
  return texts.length ? JSON.stringify(Object.fromEntries(texts)) : null;
}

/** Return the squares of a move list. */
export function movesOf(transcript: string): string[] {
  return transcript.match(/../g) ?? [];
}

/** Return the place in a line that an address asks for, if it is one. */
export function placeIn(params: URLSearchParams, length: number, name = "at") {
  const at = params.get(name) ?? "";
  return /^\d+$/.test(at) ? Math.min(Number(at), length) : null;
}

/** Cross out a bad move. */
export function crossed(square: string | null | undefined, label: string): Marks {
  return square ? { [square]: { kind: "played", text: "✕", label } } : {};
}

export function lit(squares: readonly string[]): Marks {
  return Object.fromEntries(
    squares.map((square) => [square, { kind: "lit", label: t("line.marked") }]),
  );
}

/** Return what a screen reader should say of a frame. */
export function narrate(frame: Frame) {
  const { move, color, flips } = frame;
  const said = color && { side: sideName(color), move: move ?? "", count: flips.length };
  const played = said ? t(flips.length ? "line.flips" : "line.plays", said) : t("line.start");
  return sentences(played, aftermath(frame));
}

/** Return a sentence if a frame ends in a pass or ends the game. */
export function aftermath({ passed, position }: Frame) {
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

/** Return "+4", "0" or "−4". */
export function signed(score: number) {
  return score > 0 ? `+${score}` : score < 0 ? `−${-score}` : "0";
}

/** Say who is ahead, and whether that is proven. */
export function outlook(blackScore: number, exact: boolean) {
  const [side, discs] = [sideName(blackScore > 0 ? "black" : "white"), Math.abs(blackScore)];
  if (!discs) return exact ? t("line.proven_draw") : t("line.level");
  return exact ? t("line.proven_win", { side, discs }) : t("line.leads", { side, discs });
}
