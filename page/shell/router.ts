/** The address, such as #/record or #/review?moves=f5d6. */

import { signal } from "@preact/signals";

export interface ScreenProps {
  /** The address's parameters when the screen was opened. */
  params: URLSearchParams;
}

/** Whether the page was opened at an address that can only mean this computer. */
export const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

// Safari refuses more than 100 changes of the address in 30 seconds.
const ADDRESS_MS = 320;
/** What a chat may take for part of a link, the Japanese full stop included. `href` ends in none. */
const END_OF_SENTENCE = /([.,;:!?)\]'"]|(?<=[\w.])%E3%80%82)+$/;

/** The address of the screen that is shown. The address bar is ahead of it until "hashchange". */
let shownAt = location.hash;

/** The screen to show. Each visit has a new number, and starts the screen afresh. */
export const visit = signal(visitOf(0));
addEventListener("hashchange", showAgain);

function visitOf(number: number) {
  const address = location.hash.replace(END_OF_SENTENCE, "");
  const [, path = "", query] = address.match(/^#\/([^?]*)\??(.*)$/) ?? [];
  return { path, params: new URLSearchParams(query), number };
}

/** Return the address of a screen. Empty parameters are left out. */
export function href(path: string, params: Record<string, string | null | undefined> = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value) query.set(name, value);
  const text = String(query).replace(/\.$/, "%2E");
  return `#/${path}${text && `?${text}`}`;
}

/** Show the screen afresh, after its data has changed behind it. */
export function showAgain() {
  shownAt = location.hash;
  visit.value = visitOf(visit.peek().number + 1);
}

/** Show a screen, afresh if it is already the one shown. */
export function goTo(address: string) {
  if (location.hash === address) showAgain();
  else location.hash = address;
}

let addressTimer = 0;
let addressedAt = -Infinity;

/**
 * Bring the address bar up to date with the screen, which stays as it is. Of a rush of changes,
 * only the first and the last are made.
 */
export function keepAddress(address: string) {
  const from = visit.peek();
  const change = () => {
    const hasLeft = visit.peek() !== from || location.hash !== shownAt;
    if (hasLeft || address === shownAt) return;
    addressedAt = performance.now();
    history.replaceState(null, "", address);
    shownAt = location.hash;
  };
  const wait = addressedAt + ADDRESS_MS - performance.now();
  clearTimeout(addressTimer);
  if (wait > 0) addressTimer = setTimeout(change, wait);
  else change();
}
