/**
 * The answers that open a visit, kept from the visit before, so that it need not wait for Python.
 * They are given only if the record has not changed since.
 */

import type { GameView, HomeView } from "../shell/routes";
import { withStorage } from "../shell/storage";
import { language } from "../shell/words";
import { type Answers, built, OPEN_GAME } from "./built";
import { ask, isIdle } from "./connection";
import { DATABASE } from "./stored-files";

const KEY = `${DATABASE}answers`;
const REST_MS = 250;
const DAYS_AHEAD = 7;

let timer = 0;

/** @param stamp The stored record's. */
export function recall(stamp: number): Answers {
  const kept = withStorage(() => JSON.parse(localStorage.getItem(KEY) ?? ""));
  if (kept?.about !== about(stamp)) return {};
  const clock = (kept.answers[OPEN_GAME] as GameView | undefined)?.clock;
  if (clock?.running) {
    clock.left[clock.running] = Math.max(
      0,
      clock.left[clock.running] - (Date.now() - kept.at) / 1e3,
    );
  }
  return kept.answers;
}

/** Bring them up to date, as soon as Python has nothing else to do. */
export function remember() {
  clearTimeout(timer);
  timer = setTimeout(() => (isIdle() ? gather() : remember()), REST_MS);
}

async function gather() {
  const answers: Answers = {};
  const round = timer;
  const at = Date.now();
  let first: number | undefined;
  for (const target of targets(answers)) {
    if (round !== timer) return;
    if (!isIdle()) return remember();
    const request = { method: "GET", target, body: new Uint8Array(), language, isTrial: true };
    const { answer, wrote, fault, stamp } = await ask(request);
    first ??= stamp;
    if (fault || stamp === undefined || stamp !== first) return;
    if (answer?.status !== 200 || wrote) continue;
    answers[target] = JSON.parse(new TextDecoder().decode(answer.content));
    const kept = JSON.stringify({ about: about(stamp), at, answers });
    withStorage(() => localStorage.setItem(KEY, kept));
  }
}

/** Yield what to remember. With no game going, a visit opens on whatever day it then is. */
function* targets(answers: Answers) {
  yield* ["/settings", "/home", OPEN_GAME, "/ladder"];
  if ((answers["/home"] as HomeView | undefined)?.screen !== "today") return;
  for (let ahead = 0; ahead <= DAYS_AHEAD; ahead++) {
    const now = new Date();
    const day = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + ahead));
    yield `/today?day=${day.toISOString().slice(0, 10)}`;
  }
}

function about(stamp: number) {
  return `${built.version} ${language} ${stamp}`;
}
