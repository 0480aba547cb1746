/**
 * Serves the site from the device. The builder puts this at the site's root, after a line that
 * defines FILES: each file's address, with the hash of its contents.
 *
 * A version is installed only when all its files are in the cache and match their hashes. It then
 * waits until the page says that no game is under way, or until the last tab closes.
 */

/** @type {any} */
const scope = self;
/** @type {Record<string, string>} */
const files = scope.FILES;
const home = scope.registration.scope;
const CACHE = `outflank:${home}`;
const INDEX = "./";

/** Versions share one cache, so that a file which has not changed is not fetched again. */
const keys = new Map(
  Object.entries(files).map(([path, hash]) => {
    const address = new URL(path, home).href;
    return [address, `${address}?${encodeURIComponent(hash)}`];
  }),
);

scope.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
scope.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
scope.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(takeOver()));
scope.addEventListener("fetch", (/** @type {any} */ event) => {
  const key = keys.get(event.request.url.replace(/(index\.html)?([?#].*)?$/, ""));
  if (key && event.request.method === "GET") event.respondWith(serve(key, event.request));
});

async function install() {
  const cache = await caches.open(CACHE);
  // One at a time, to leave room for what the game is waiting for.
  for (const [path, hash] of Object.entries(files)) {
    const key = String(keys.get(new URL(path, home).href));
    if (await cache.match(key)) continue;
    // Some hosts add to every page, so that alone goes unchecked.
    const integrity = path === INDEX ? "" : hash;
    const response = await fetch(path, { integrity, cache: "no-cache" });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    await cache.put(key, response);
  }
}

async function activate() {
  await scope.clients.claim();
  if (scope.registration.installing) return; // A still newer version is filling the cache.
  const cache = await caches.open(CACHE);
  const current = new Set(keys.values());
  for (const request of await cache.keys()) {
    if (!current.has(request.url)) await cache.delete(request);
  }
}

/** Replace the old version, unless another tab, perhaps in mid-game, still runs on it. */
async function takeOver() {
  /** @type {{url: string}[]} */
  const tabs = await scope.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(home)).length < 2) await scope.skipWaiting();
}

/**
 * @param {string} key
 * @param {Request} request
 */
async function serve(key, request) {
  return (await caches.match(key, { cacheName: CACHE })) ?? fetch(request);
}
