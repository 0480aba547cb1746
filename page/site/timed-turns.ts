/**
 * How long each timed turn has lasted, so that a reload or another tab goes on with it. It counts
 * while any tab is open, and never by the date, which a player may change.
 */

import type { GameView } from "../shell/routes";
import { withStorage } from "../shell/storage";
import { DATABASE } from "./stored-files";

/** Seconds, by a game's id and revision. */
export type Turns = Record<string, number>;

const KEY = `${DATABASE}turns`;
const STORE_EVERY_MS = 1000;

let known = { turns: stored(), at: performance.now() };
let paused: Turns | undefined;

setInterval(keep, STORE_EVERY_MS);
addEventListener("pagehide", keep);

/** Return the turns that are going on now. Another tab may have ended some, or begun others. */
export function timedTurns() {
  if (paused) return paused;
  const turns = stored();
  const passed = (performance.now() - known.at) / 1e3;
  for (const [turn, seconds] of Object.entries(known.turns)) {
    if (turn in turns) turns[turn] = Math.max(turns[turn], seconds + passed);
  }
  return turns;
}

/** Return how long a game's present turn has lasted. */
export function spentOn({ id, revision }: GameView) {
  return timedTurns()[`${id} ${revision}`] ?? 0;
}

/** Stop counting until Python answers, as the player has moved and it is not there to hear. */
export function pauseTurns() {
  paused = timedTurns();
}

/** Take up what Python has just said. */
export function followTurns(turns: Turns) {
  paused = undefined;
  known = { turns, at: performance.now() };
  store(turns);
}

function keep() {
  if (Object.keys(known.turns).length > 0) store(timedTurns());
}

function stored(): Turns {
  return withStorage(() => JSON.parse(localStorage.getItem(KEY) ?? "")) ?? {};
}

function store(turns: Turns) {
  withStorage(() => localStorage.setItem(KEY, JSON.stringify(turns)));
}
