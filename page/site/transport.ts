/**
 * Takes the place of shell/transport.ts on the site: requests go to a worker, not to a server.
 * Until its Python is up, those that open a visit are answered from what is known beforehand.
 */

import { setNotice } from "../shell/notices";
import type { GameView } from "../shell/routes";
import { language, t } from "../shell/words";
import { type Answers, built, OPEN_GAME, parse, responseOf } from "./built";
import { ask, isIdle, startWorker } from "./connection";
import { ForeseenGame, firstGame, JOURNAL, type Prepared } from "./foreseen";
import { keepOffline, takeUpdate } from "./offline";
import { advise, dropAdvice, offerToBringRecord, protectRecord } from "./persistence";
import { recall, remember } from "./remembered";
import { RECORD, readFiles } from "./stored-files";
import type { Request, Result } from "./worker";

/** Only this tab and its siblings change the record, so nothing else has news of it. */
export const hasStream = false;

/** On a first visit, Python's download would hold up the board. */
const BOARD_FIRST_MS = 150;
const FRAME_TARGETS = ["/settings", "/home"];

const stored = readFiles(({ name }) => name === JOURNAL).catch(() => []);
let opening: Promise<void> | undefined;
/** Answers that hold until Python is up, or until something may have changed them. */
let known: Answers = {};
let game: ForeseenGame | undefined;
let lastStatus: Response | undefined;
/** Lets the worker start. */
let onScreenAsked = () => {};

/** Answer as `fetch` would. */
export async function send(url: string, init: RequestInit & { headers: Record<string, string> }) {
  const { method = "GET", body, signal } = init;
  const target = url.replace(/^api/, "");
  const sent = body ? new Uint8Array(await new Response(body).arrayBuffer()) : new Uint8Array();
  const request = { method, target, body: sent, language };
  opening ??= open();
  await opening;
  if (target === "/status") return status(request);
  if (!FRAME_TARGETS.includes(target)) onScreenAsked();

  if (method === "GET" && known[target]) return responseOf(known[target]);
  const foreseen = await game?.answer(request);
  if (foreseen?.ok && method !== "GET") protectRecord();
  if (foreseen) return foreseen;
  if (method !== "GET" && target.startsWith("/games")) {
    forgetKnown();
    remember(); // Foresight must not hold up a real move.
  }
  const result = await ask(request, signal);
  if (result.wrote && !result.fault && method !== "GET") afterChange(target, result);
  return responseTo(result);
}

/** Find out what can be answered at once, and start the worker. The words have been loaded. */
async function open() {
  const files = await stored;
  const record = files.find(({ name }) => name === RECORD);
  const played = files.find(({ name }) => name === JOURNAL);
  const ofEmptyRecord = built.answers[language];
  lastStatus = responseOf(ofEmptyRecord["/status"]);
  // Moves that a visit left waiting are not in what was remembered.
  const remembered = record && !played ? recall(record.stamp) : {};
  const { [OPEN_GAME]: shown, ...others } = record ? remembered : ofEmptyRecord;
  known = others;
  if (played || !record) game = firstGame(played);
  else if (shown)
    game = new ForeseenGame(shown as GameView, async () => others["/foreseen"] as Prepared);
  if (played && record) game?.close();
  if (files.length === 0) offerToBringRecord();
  const manifest = document.querySelector<HTMLLinkElement>("link[rel=manifest]");
  if (manifest && language !== "en") manifest.href = `manifest.${language}.json`;

  const screenAsked = new Promise((resolve) => {
    onScreenAsked = () => setTimeout(resolve, BOARD_FIRST_MS);
    if (record) resolve(undefined);
  });
  screenAsked.then(() => {
    if (!record) game?.prepare();
    const started = new Promise<void>((resolve) =>
      startWorker(() => {
        handOver();
        resolve();
      }),
    );
    keepOffline(started);
  });
}

/** Python answers from now on, beginning with any moves that were played without it. */
async function handOver() {
  const played = game;
  forgetKnown();
  game = undefined;
  remember();
  // Time has passed since the known answers were given. The channel imports this module.
  import("../shell/channel").then(({ catchUp }) => catchUp());
  if (!played?.isShown) return;
  const body = new TextEncoder().encode(JSON.stringify(played.journal));
  const { answer, fault } = await ask({ method: "POST", target: "/foreseen", body, language });
  if (answer?.status === 200 && !fault) await played.forget();
}

function forgetKnown() {
  known = {};
  game?.close();
}

/** The page asks for this every few seconds, which must not interrupt a search. */
async function status(request: Request) {
  if (isIdle()) lastStatus = responseTo(await ask(request));
  return (lastStatus as Response).clone();
}

function afterChange(target: string, { answer }: Result) {
  protectRecord();
  if (/^\/games(\/\w+\/rematch)?$/.test(target)) {
    takeUpdate();
    if (target.endsWith("rematch")) advise();
  } else if (/^\/games\/\w+\/(move|reply|resign)$/.test(target)) {
    // A result's buttons are where the advice would be.
    if (parse(answer?.content).result) dropAdvice();
  }
}

function responseTo({ answer, wrote, fault, failure }: Result) {
  if (!answer) {
    const error = t(`site.failure.${failure}`);
    return responseOf({ error }, failure === "fault" ? 500 : 503);
  }
  if (wrote) remember();
  setNotice("storage", fault ? t(`site.storage.${fault}`) : null);
  const { content, status, fileName } = answer;
  const headers = new Headers();
  if (fileName) headers.set("Content-Disposition", `attachment; filename="${fileName}"`);
  return new Response(content, { status, headers });
}
