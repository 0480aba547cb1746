/**
 * Serves the page from the device. The builder puts this at the site's root, after a line that
 * defines FILES: each file's address, with the hash of its contents.
 *
 * The first version starts to serve without the packs, which the page then fetches. A later one is
 * installed only when all its files are in the cache and match their hashes. It then waits until
 * the page says that no game is under way, or until the last tab closes.
 */

import { openCache } from "./cache";

/** What is used of a service worker's globals, whose types cannot be had beside the page's. */
interface Scope {
  FILES: Record<string, string>;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<void>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as Scope;
const home = scope.registration.scope;

const files = Object.entries(scope.FILES).map(([path, hash]) => {
  const address = new URL(path, home).href;
  const isPack = path.startsWith("packs/"); // Its name holds its hash.
  const key = isPack ? address : `${address}?${encodeURIComponent(hash)}`;
  // Some hosts add to every page, so that alone goes unchecked.
  return { address, key, isPack, integrity: address === home ? "" : hash };
});

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("message", (event) => event.waitUntil(takeOver()));
scope.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const file = files.find((each) => each.address === address && !each.isPack);
  if (file && event.request.method === "GET") event.respondWith(serve(file.key, event.request));
});

async function install() {
  const cache = await openCache(home);
  const isFirst = !scope.registration.active;
  // One at a time, to leave room for what the game is waiting for.
  for (const { address, key, isPack, integrity } of files) {
    if ((isPack && isFirst) || (await cache.match(key))) continue;
    const response = await fetch(address, { integrity, cache: "no-cache" });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    await cache.put(key, response);
  }
}

async function activate() {
  await scope.clients.claim();
  if (scope.registration.installing) return; // A still newer version is filling the cache.
  const cache = await openCache(home);
  for (const request of await cache.keys()) {
    if (!files.some(({ key }) => key === request.url)) await cache.delete(request);
  }
}

/** Replace the old version, unless another tab, perhaps in mid-game, still runs on it. */
async function takeOver() {
  const tabs = await scope.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(home)).length < 2) await scope.skipWaiting();
}

/** Add the two headers without which a page and its workers may not share memory. */
async function serve(key: string, request: Request) {
  const response = (await (await openCache(home)).match(key)) ?? (await fetch(request));
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { headers });
}
