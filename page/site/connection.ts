/** The page's side of the worker. Requests wait here until Python is up, however long that takes. */

import { setNotice } from "../shell/notices";
import { language, t } from "../shell/words";
import { ring } from "./bell";
import { TAB } from "./locks";
import { lookForUpdate, takeUpdate } from "./offline";
import { showProgress } from "./progress";
import { followTurns, pauseTurns, timedTurns } from "./timed-turns";
import type { News, Request, Result } from "./worker";

const RETRY_MS = 2500;

const waiting = new Map<number, { request: Request; settle: (result: Result) => void }>();
let nextId = 0;
let worker: Worker | null = null; // once it is ready

export const isReady = () => worker !== null;
export const isIdle = () => isReady() && waiting.size === 0;

/** Have Python answer a request. */
export function ask(request: Request, signal?: AbortSignal | null) {
  signal?.throwIfAborted();
  const id = nextId++;
  return new Promise<Result>((resolve, reject) => {
    function cancel() {
      waiting.delete(id);
      if (worker) ring(worker, { id });
      reject(signal?.reason);
    }
    function settle(result: Result) {
      waiting.delete(id);
      if (result.turns) followTurns(result.turns);
      signal?.removeEventListener("abort", cancel);
      resolve(result);
    }
    signal?.addEventListener("abort", cancel);
    waiting.set(id, { request, settle });
    if (worker) post(worker, id, request);
    else if (request.target.endsWith("/move")) pauseTurns();
  });
}

function post(to: Worker, id: number, request: Request) {
  ring(to, { id, request: { ...request, turns: timedTurns() } });
}

/** @param onReady What it asks goes ahead of the requests that have been waiting. */
export function startWorker(onReady: () => void, isRetry = false) {
  const cores = globalThis.crossOriginIsolated ? navigator.hardwareConcurrency : 1;
  const started = new Worker(new URL("worker.js", import.meta.url), {
    type: "module",
    name: `language=${language}&cores=${cores}&tab=${TAB}`,
  });
  if (!isRetry) showProgress({ loaded: 0, total: 0 }, isAwaited);
  setNotice("python", null);

  function hear(news: News) {
    if ("id" in news) waiting.get(news.id)?.settle(news);
    else if ("progress" in news) {
      // A try that fetches nothing must not make the notice flicker.
      const isStuck = isRetry && news.progress && news.progress.loaded < news.progress.total / 100;
      if (!isStuck) showProgress(news.progress, isAwaited);
    } else if ("ready" in news) {
      const held = [...waiting];
      worker = started;
      onReady();
      for (const [id, { request }] of held) post(started, id, request);
    } else recover(news.crash, news.isOffline);
  }

  function recover(reason: string, isOffline: boolean) {
    started.terminate();
    started.onmessage = started.onerror = null;
    showProgress(isOffline ? "offline" : null, isAwaited);
    if (worker) {
      worker = null;
      for (const { settle } of [...waiting.values()]) settle({ failure: "fault" });
      startWorker(onReady);
    } else if (isOffline) {
      // The host may have replaced this version, whose packs will then never come.
      lookForUpdate();
      takeUpdate();
      setTimeout(startWorker, RETRY_MS, onReady, true);
    } else {
      const actions = [{ label: t("shell.try_again"), onClick: () => startWorker(onReady) }];
      setNotice("python", t("site.failure.start", { reason }), { actions, dismissible: false });
    }
  }

  started.onmessage = ({ data }) => hear(data);
  // An error with no message is a script that could not be fetched.
  started.onerror = ({ message }) => recover(message, !message);
}

/** The screens that open a visit show without Python, and what else they read is an extra. */
function isAwaited() {
  const asked = [...waiting.values()].filter(({ request }) => !request.isTrial);
  const isChanging = asked.some(({ request }) => request.method !== "GET");
  const isAtHome = document.querySelector("main :is(.play, .today)");
  return (
    isChanging || (asked.length > 0 && (!isAtHome || !!document.querySelector("dialog[open]")))
  );
}
