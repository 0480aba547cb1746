/**
 * The answers that open a visit, kept from the visit before, so that it need not wait for Python.
 * They are given only if the record has not changed since.
 */

import { reporting } from "../shell/notices";
import type { GameView, HomeView } from "../shell/routes";
import { withStorage } from "../shell/storage";
import { language } from "../shell/words";
import { type Answers, built, OPEN_GAME, parse } from "./built";
import { ask, isIdle } from "./connection";
import { DATABASE } from "./stored-files";
import { spentOn } from "./timed-turns";

const KEY = `${DATABASE}answers`;
const REST_MS = 250;
const DAYS_AHEAD = 7;

let timer = 0;
let gathering: AbortController | undefined;

/** @param stamp The stored record's. */
export function recall(stamp: number): Answers {
  const kept = withStorage(() => JSON.parse(localStorage.getItem(KEY) ?? ""));
  if (kept?.about !== about(stamp)) return {};
  chargeTurn(kept.answers, 1);
  return kept.answers;
}

/** Bring them up to date, as soon as Python has nothing else to do. */
export function remember() {
  clearTimeout(timer);
  gathering?.abort();
  timer = setTimeout(() => (isIdle() ? reporting(gather) : remember()), REST_MS);
}

async function gather() {
  gathering = new AbortController();
  const { signal } = gathering;
  const answers: Answers = {};
  let first: number | undefined;
  for (const target of targets(answers)) {
    if (!isIdle()) return remember();
    const request = { method: "GET", target, body: new Uint8Array(), language, isTrial: true };
    const { answer, wrote, fault, stamp } = await ask(request, signal);
    first ??= stamp;
    if (fault || stamp === undefined || stamp !== first) return;
    if (answer?.status !== 200 || wrote) continue;
    answers[target] = parse(answer.content);
    if (target === OPEN_GAME) chargeTurn(answers, -1);
    const kept = JSON.stringify({ about: about(stamp), answers });
    withStorage(() => localStorage.setItem(KEY, kept));
  }
}

/** Yield what to remember. With no game going, a visit opens on whatever day it then is. */
function* targets(answers: Answers): Generator<string, void, void> {
  yield* ["/settings", "/home", OPEN_GAME, "/ladder"];
  if ((answers["/home"] as HomeView | undefined)?.screen !== "today") return yield "/foreseen";
  for (let ahead = 0; ahead <= DAYS_AHEAD; ahead++) {
    const now = new Date();
    const day = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + ahead));
    yield `/today?day=${day.toISOString().slice(0, 10)}`;
  }
}

/** A running clock is remembered as it was when its turn began, and charged when recalled. */
function chargeTurn(answers: Answers, sign: 1 | -1) {
  const game = answers[OPEN_GAME] as GameView | undefined;
  if (!game?.clock?.running) return;
  const { left, running } = game.clock;
  left[running] = Math.max(0, left[running] - sign * spentOn(game));
}

function about(stamp: number) {
  return `${built.version} ${language} ${stamp}`;
}
