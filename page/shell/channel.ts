/** The tab's one channel for changes: the server's event stream, and word from sibling tabs. */

import { hasStream } from "#transport";
import { ApiError, server } from "./api";
import { sleep } from "./time";
import { language } from "./words";

const RETRY_MS = 1000;
const SILENCE_MS = 25_000; // The server says something every ten seconds.
const HIDDEN_POLL_MS = 5000;

/** Fires "stale" whenever views may have changed unheard, and should be asked for again. */
export const changes = new EventTarget();

interface Follower {
  target: string;
  hear: (news: unknown | ApiError) => void;
}

const followers = new Set<Follower>();
let connection = new AbortController();

/** Hear a watched route's view, or its refusal, now and at each change. Return a way to stop. */
export function follow(target: string, hear: Follower["hear"]) {
  const follower = { target, hear };
  followers.add(follower);
  reconnect();
  return () => {
    followers.delete(follower);
    reconnect();
  };
}

/** Have every live view in this tab catch up, after a change that they cannot know of. */
export function catchUp() {
  changes.dispatchEvent(new Event("stale"));
}

const siblings = new BroadcastChannel(`outflank:${location.pathname}`);
// A hidden tab catches up when it is next seen.
siblings.onmessage = () => document.hidden || catchUp();
server.addEventListener("posted", () => siblings.postMessage(null));
server.addEventListener("back", wake);
addEventListener("online", wake);
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => (document.hidden ? reconnect() : wake()));

function wake() {
  reconnect();
  catchUp();
}

async function reconnect() {
  connection.abort();
  connection = new AbortController();
  const { signal } = connection;
  await sleep(0); // A change of screen comes as several calls.
  while (hasStream && followers.size && !signal.aborted) {
    const pause = sleep(document.hidden ? HIDDEN_POLL_MS : RETRY_MS);
    await listen(signal);
    await pause;
  }
}

/** Read the stream until it ends, fails or falls silent. */
async function listen(leaving: AbortSignal) {
  const targets = new Set([...followers].map(({ target }) => target));
  const query = new URLSearchParams([...targets].map((target) => ["watch", target]));
  // A browser has only six connections to a server, so a hidden tab holds none.
  if (document.hidden) query.set("once", "1");
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  leaving.addEventListener("abort", giveUp, { signal: attempt.signal });
  let timer = setTimeout(giveUp, SILENCE_MS);
  try {
    // Unlike an EventSource, this can ask for a language.
    const headers = { "Accept-Language": language };
    const { ok, body } = await fetch(`api/events?${query}`, { headers, signal: attempt.signal });
    if (!ok || !body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; ; ) {
      const { value, done } = await reader.read();
      if (done) return;
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
      const events = (unread + value).split("\n\n");
      unread = events.pop() ?? "";
      for (const event of events) if (event.startsWith("data:")) deliver(event.slice(5));
    }
  } catch {
    if (!leaving.aborted) server.dispatchEvent(new Event("lost"));
  } finally {
    clearTimeout(timer);
    giveUp();
  }
}

function deliver(event: string) {
  const { target, status, body } = JSON.parse(event);
  const news = status === 200 ? body : new ApiError(body.error, status);
  for (const follower of followers) if (follower.target === target) follower.hear(news);
}
