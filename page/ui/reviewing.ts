/** Having games reviewed. */

import { type Args, call } from "../shell/api";
import { goTo, href } from "../shell/router";
import type { FoundGame, ReviewView, SentGame, SummaryView } from "../shell/routes";
import { asSent } from "./files/given";

export type Reviewed = ReviewView & { summary: SummaryView };

/** Ask until a game's review is whole. `onProgress` hears the moves that are judged so far. */
export async function reviewWhole(
  game: Args<"POST /review">,
  signal: AbortSignal,
  onProgress?: (soFar: ReviewView) => unknown,
): Promise<Reviewed> {
  for (let judgements: ReviewView["judgements"] = []; ; ) {
    const next = await call("POST /review", { ...game, known: judgements.length }, signal);
    judgements = [...judgements, ...next.judgements];
    if (next.summary) return { ...next, judgements, summary: next.summary };
    onProgress?.({ ...next, judgements });
  }
}

const KEY = "report";
const MOST_GAMES = 500; // as in app/study/report.py

/** Show the report on some games. They stay with the tab, for Back and a reload to find. */
export function openReport(found: readonly FoundGame[], problems: readonly string[] = []) {
  const games = found.slice(0, MOST_GAMES).map(asSent);
  sessionStorage.setItem(KEY, JSON.stringify({ games, problems, cut: found.length > MOST_GAMES }));
  goTo(href("report"));
}

export function reportedGames(): { games: SentGame[]; problems: string[]; cut: boolean } {
  return JSON.parse(sessionStorage.getItem(KEY) ?? '{"games": [], "problems": [], "cut": false}');
}
