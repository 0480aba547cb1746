/** What the builder has written into index.html, so that the first screen waits for no file. */

import type { Pack } from "./packs";

/** The bodies of answers, by target. */
export type Answers = Record<string, unknown>;

export const built: {
  /** Changes with the application, and so with the shape of its views. */
  version: string;
  /** What an empty record answers, in each language. */
  answers: Record<string, Answers>;
  firstGame: Pack;
} = JSON.parse(document.getElementById("built")?.textContent ?? "");

export const OPEN_GAME = "/games/current";

export function parse(json?: BufferSource | Uint8Array) {
  return JSON.parse(new TextDecoder().decode(json));
}

export function responseOf(body: unknown, status = 200) {
  return new Response(JSON.stringify(body), { status });
}
