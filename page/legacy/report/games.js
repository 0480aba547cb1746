/** The games of a report. They stay with the tab, so that Back and a reload find them again. */

import { goTo, href } from "../../shell/router";

/** @typedef {import("../../shell/routes").SentGame} SentGame */

const KEY = "report";
const MOST_GAMES = 500; // as in app/report.py

/**
 * Show the report on some games from a file.
 * @param {readonly import("../../shell/routes").FoundGame[]} found
 * @param {readonly string[]} [problems] What could not be read.
 */
export function openReport(found, problems = []) {
  const games = found
    .slice(0, MOST_GAMES)
    .map(({ start, moves, tags, details }) => ({ start, moves, tags, details }));
  sessionStorage.setItem(KEY, JSON.stringify({ games, problems, cut: found.length > MOST_GAMES }));
  goTo(href("report"));
}

/** @returns {{games: SentGame[], problems: string[], cut: boolean} | null} */
export function reportedGames() {
  return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
}
