/** Having games reviewed. */

import { type Args, call } from "../shell/api";
import { goTo, href } from "../shell/router";
import type { FoundGame, ReviewView, SentGame, SummaryView } from "../shell/routes";

export type Reviewed = ReviewView & { summary: SummaryView };

/** Ask until a game's review is whole. `onProgress` hears how many moves have been judged. */
export async function reviewWhole(
  game: Args<"POST /review">,
  signal: AbortSignal,
  onProgress?: (judged: number) => unknown,
): Promise<Reviewed> {
  for (let known = 0; ; ) {
    const review = await call("POST /review", { ...game, known }, signal);
    if (review.summary) return { ...review, summary: review.summary };
    known += review.judgements.length;
    onProgress?.(known);
  }
}

const KEY = "report";
const MOST_GAMES = 500; // as in app/study/report.py

/** Show the report on some games. They stay with the tab, for Back and a reload to find. */
export function openReport(found: readonly FoundGame[], problems: readonly string[] = []) {
  const games = found
    .slice(0, MOST_GAMES)
    .map(({ start, moves, tags, details }) => ({ start, moves, tags, details }));
  sessionStorage.setItem(KEY, JSON.stringify({ games, problems, cut: found.length > MOST_GAMES }));
  goTo(href("report"));
}

export function reportedGames(): { games: SentGame[]; problems: string[]; cut: boolean } {
  return JSON.parse(sessionStorage.getItem(KEY) ?? '{"games": [], "problems": [], "cut": false}');
}
