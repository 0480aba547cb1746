/** Calls to the application. No other module knows how they travel. */

import { send } from "./transport.js";
import { language, t } from "./words.js";

/** @import { Routes } from "./routes.js" */

/** A call that failed. The message is fit to show; `status` is 0 if the server is away. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the same call may succeed later. */
  get isTemporary() {
    return this.status === 0 || this.status === 503;
  }
}

/** Fires "lost" when a call cannot reach the server, "back" and "status" as it is watched. */
export const server = new EventTarget();

/**
 * Call a route and return its result, or throw an `ApiError`. A file comes as `{name, blob}`.
 * `make lint` writes the types, routes.d.ts, from the application's table of routes.
 * @template {keyof Routes} Route
 * @param {Route} route Such as "POST /games/{game_id}/move".
 * @param {Routes[Route]["args"]} [args] Those that the path names fill it. A Blob is the body.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Routes[Route]["result"]>}
 */
export async function call(route, args = {}, signal = undefined) {
  try {
    const response = await request(route, args, signal);
    const name = response.headers.get("Content-Disposition")?.split('"')[1];
    const result = name ? { name, blob: await response.blob() } : await response.json();
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    throw explained(error, signal);
  }
}

/**
 * Hear a watched route's result now and at each change, until the server ends the stream.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["args"]} args
 * @param {AbortSignal} signal
 * @param {(result: Routes[Route]["result"] | null) => void} onEvent Null if nothing has changed.
 */
export async function stream(route, args, signal, onEvent) {
  const fail = (/** @type {unknown} */ error) => Promise.reject(explained(error, signal));
  // Unlike an EventSource, this can ask for a language, and hear why it was refused.
  const { body } = await request(route, args, signal, "text/event-stream").catch(fail);
  const reader = /** @type {ReadableStream} */ (body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let unread = ""; ; ) {
    const { value, done } = await reader.read().catch(fail);
    if (done) return;
    const events = (unread + value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events)
      onEvent(event.startsWith("data:") ? JSON.parse(event.slice(5)) : null);
  }
}

/**
 * @param {unknown} error
 * @param {AbortSignal} [signal]
 */
function explained(error, signal) {
  if (error instanceof ApiError || signal?.aborted) return error;
  server.dispatchEvent(new Event("lost"));
  return new ApiError(t("shell.unreachable"), 0);
}

/**
 * @param {string} route
 * @param {object} args
 * @param {AbortSignal} [signal]
 */
async function request(route, args, signal, accept = "*/*") {
  const [method, pattern] = route.split(" ");
  const given = new Map(Object.entries(args));
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(given.get(name)));
  const rest = [...given].filter(([name]) => !pattern.includes(`{${name}}`));
  const file = rest.find(([, value]) => value instanceof Blob)?.[1];
  const asJson = method === "POST" && !file;
  const inQuery = asJson ? [] : rest.filter(([, value]) => value != null && value !== file);
  const query = inQuery.length ? `?${new URLSearchParams(inQuery)}` : "";
  const response = await send(`api${path}${query}`, {
    method,
    signal,
    headers: {
      Accept: accept,
      "Accept-Language": language,
      "Content-Type": file ? "application/octet-stream" : "application/json",
    },
    body: asJson ? JSON.stringify(Object.fromEntries(rest)) : file,
  });
  if (!response.ok) {
    const refusal = await response.json().catch(() => ({}));
    throw new ApiError(refusal.error ?? t("shell.failed"), response.status);
  }
  return response;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
