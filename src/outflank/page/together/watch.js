/** Follows a route that the server streams, through dropped connections and sleeping phones. */

import { ApiError, messageOf, stream } from "../shell/api.js";
import { sleep } from "../shell/dom.js";
import { anySignal } from "../shell/signals.js";

/** @import { Routes } from "../shell/routes.js" */

const RETRY_MS = 1000;
const SILENCE_MS = 25_000; // The server says something every ten seconds.
const HIDDEN_MS = 60_000; // A browser has only six connections, so a forgotten tab gives up its own.

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["args"]} args
 * @param {object} screen
 * @param {(view: Routes[Route]["result"]) => void} screen.changed
 * @param {(trouble: string | null) => void} [screen.connected] Null while all is well.
 * @param {(why: string) => void} [screen.gone] The server has refused for good.
 * @param {AbortSignal} leaving
 */
export async function watch(route, args, { changed, connected, gone }, leaving) {
  while (!leaving.aborted) {
    const attempt = new AbortController();
    const signal = anySignal(leaving, attempt.signal);
    const begun = Date.now();
    const giveUp = () => attempt.abort();
    let timer = setTimeout(giveUp, SILENCE_MS);
    addEventListener("online", giveUp, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || giveUp(), { signal });
    try {
      await stream(route, args, signal, (view) => {
        clearTimeout(timer);
        timer = setTimeout(giveUp, SILENCE_MS);
        connected?.(null);
        if (view) changed(view);
        if (Date.now() - hiddenSince > HIDDEN_MS) giveUp();
      });
    } catch (error) {
      if (error instanceof ApiError && !error.isTemporary) return gone?.(error.message);
      if (!signal.aborted) connected?.(messageOf(error));
    } finally {
      clearTimeout(timer);
      giveUp();
    }
    await sleep(begun + RETRY_MS - Date.now());
    while (Date.now() - hiddenSince > HIDDEN_MS && !leaving.aborted) await sleep(250);
  }
}

let hiddenSince = Infinity;
document.addEventListener("visibilitychange", () => {
  hiddenSince = document.hidden ? Date.now() : Infinity;
});
