/** Takes the place of shell/transport.ts on the site: requests go to a worker, not to a server. */

import { setNotice } from "../shell/notices";
import { t } from "../shell/words";
import { BellPull } from "./bell.js";
import { FirstVisit } from "./first-visit.js";
import { betweenGames, keepOffline } from "./offline.js";
import { protectRecord } from "./persistence.js";
import { showProgress } from "./progress.js";

/**
 * @typedef {import("./worker.js").Request} Request
 * @typedef {{answer?: import("./worker.js").Answer, fault?: string, failure?: string}} Result
 */

/** Only this tab and its siblings change the record, so nothing else has news of it. */
export const hasStream = false;

const RESTART_AFTER_MS = 5000;

const bell = new BellPull();
const firstVisit = new FirstVisit();
/** @type {Map<number, (result: Result) => void>} */
const waiting = new Map();
let nextId = 0;
/** @type {{reason: string, at: number} | null} */
let crash = null;
let worker = startWorker();
/** @type {Response | undefined} */
let lastStatus;
/** Whether the record is in the browser's storage, and so would outlast a reload. */
let isStored = true;

/**
 * Answer as `fetch` would.
 * @param {string} url
 * @param {RequestInit & {headers: Record<string, string>}} init
 */
export async function send(url, { method = "GET", headers, body, signal }) {
  const request = {
    method,
    target: url.replace(/^api/, ""),
    body: new Uint8Array(await new Response(body).arrayBuffer()),
    language: headers["Accept-Language"],
  };
  if (request.target === "/status") return status(request);
  const early = await firstVisit.answer(request, ask);
  if (early) return early;
  const response = await ask({ ...request, target: await firstVisit.resolve(request) }, signal);
  if (response.ok && method === "POST") await afterChange(request.target, response.clone());
  return response;
}

/**
 * The page asks for this every few seconds, which must not interrupt a search.
 * @param {Request} request
 */
async function status(request) {
  if (!lastStatus) lastStatus = await firstVisit.prepared(request);
  else if (waiting.size === 0) lastStatus = await ask(request);
  return lastStatus.clone();
}

/**
 * @param {string} target
 * @param {Response} response
 */
async function afterChange(target, response) {
  if (!isStored) return;
  if (/^\/games(\/\w+\/rematch)?$/.test(target)) betweenGames();
  if (/^\/games\/\w+\/(move|reply|resign)$/.test(target) && (await response.json()).result) {
    protectRecord();
  }
}

/**
 * @param {Request} request
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<Response>}
 */
function ask(request, signal) {
  signal?.throwIfAborted();
  if (crash && performance.now() > crash.at + RESTART_AFTER_MS) worker = startWorker();
  if (crash) return Promise.resolve(responseTo({ failure: "crash" }));
  const id = nextId++;
  return new Promise((resolve, reject) => {
    const cancel = () => {
      waiting.delete(id);
      bell.post(worker, { id });
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    waiting.set(id, (result) => {
      waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
      resolve(responseTo(result));
    });
    bell.post(worker, { id, request });
  });
}

/** @param {Result} result */
function responseTo({ answer, fault, failure }) {
  if (!answer) {
    const error = t(`site.failure.${failure}`, { reason: crash?.reason ?? "" });
    return new Response(JSON.stringify({ error }), { status: failure === "fault" ? 500 : 503 });
  }
  isStored = !fault;
  setNotice("storage", fault ? t(`site.storage.${fault}`) : null);
  const headers = new Headers();
  if (answer.fileName) {
    headers.set("Content-Disposition", `attachment; filename="${answer.fileName}"`);
  }
  return new Response(answer.content, { status: answer.status, headers });
}

function startWorker() {
  crash = null;
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @param {string} reason */
  const onCrash = (reason) => {
    started.terminate();
    crash = { reason, at: performance.now() };
    showProgress(null);
    for (const answer of [...waiting.values()]) answer({ failure: "crash" });
  };
  started.onerror = (event) => onCrash(event.message ?? "");
  started.onmessage = ({ data }) => {
    if ("crash" in data) onCrash(data.crash);
    else if ("progress" in data) showProgress(data.progress);
    else if ("ready" in data) {
      firstVisit.expire();
      keepOffline();
    } else waiting.get(data.id)?.(data);
  };
  return started;
}
