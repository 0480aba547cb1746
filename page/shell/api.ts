/** Calls to the application. No other module knows how they travel. */

import { send } from "#transport";
import type { Routes } from "./routes";
import { language, t } from "./words";

/** Such as "POST /games/{game_id}/move". `make lint` writes the types from Python's own. */
export type Route = keyof Routes;
export type Args<R extends Route> = Routes[R]["args"];
export type Result<R extends Route> = Routes[R]["result"];

/** What a proxy answers for a server that has stopped. */
const GATEWAY_FAULTS = [502, 504];

/** A call that failed. The message is fit to show; `status` is 0 if the server is away. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  /** Whether the same call may succeed later. */
  get isTemporary() {
    return this.status === 0 || this.status === 503;
  }
}

/**
 * Fires "lost" when a call cannot reach the server, "back" and "status" as it is watched, and
 * "posted" when a call may have changed something.
 */
export const server = new EventTarget();

/**
 * Call a route and return its result, or throw an `ApiError`. Arguments that the path names fill
 * it, and a Blob is the body. A file comes back as `{name, blob}`.
 */
export async function call<R extends Route>(
  route: R,
  args: Args<R> = {} as Args<R>,
  signal?: AbortSignal,
): Promise<Result<R>> {
  try {
    const response = await request(route, args, signal);
    if (!route.startsWith("GET")) server.dispatchEvent(new Event("posted"));
    const name = response.headers.get("Content-Disposition")?.split('"')[1];
    const result = name ? { name, blob: await response.blob() } : await response.json();
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    if (error instanceof ApiError || signal?.aborted) throw error;
    server.dispatchEvent(new Event("lost"));
    throw new ApiError(t("shell.unreachable"), 0);
  }
}

/** Return a call's address under "api", and its body. */
export function encode(route: Route, args: object) {
  const [method, pattern] = route.split(" ");
  const given = new Map(Object.entries(args));
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(given.get(name)));
  const rest = [...given].filter(([name]) => !pattern.includes(`{${name}}`));
  const file: Blob | undefined = rest.find(([, value]) => value instanceof Blob)?.[1];
  const asJson = method === "POST" && !file;
  const inQuery = asJson ? [] : rest.filter(([, value]) => value != null && value !== file);
  const target = inQuery.length ? `${path}?${new URLSearchParams(inQuery)}` : path;
  return { method, target, body: asJson ? JSON.stringify(Object.fromEntries(rest)) : file };
}

async function request(route: Route, args: object, signal?: AbortSignal) {
  const { method, target, body } = encode(route, args);
  const headers = {
    "Accept-Language": language,
    "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
  };
  const response = await send(`api${target}`, { method, signal, headers, body });
  if (response.ok) return response;
  if (GATEWAY_FAULTS.includes(response.status)) throw new Error(response.statusText);
  const refusal = await response.json().catch(() => ({}));
  throw new ApiError(refusal.error ?? t("shell.failed"), response.status);
}

export function messageOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}

/** Whether a call was refused because what it would change has moved on. */
export function isConflict(error: unknown) {
  return error instanceof ApiError && error.status === 409;
}

/** Whether some work ended only because its signal was aborted. */
export function isAbort(error: unknown) {
  return error instanceof DOMException && error.name === "AbortError";
}
