/** The page's side of the service worker. Browsers have none on plain HTTP, or if storage is off. */

import { SITE } from "./packs.js";

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** Fetch the rest of the site for use offline, and look for a new version at each return to it. */
export async function keepOffline() {
  if (registration) return;
  try {
    registration = await navigator.serviceWorker.register(new URL("service-worker.js", SITE));
  } catch {
    return;
  }
  const update = () => document.hidden || registration?.update().catch(() => {});
  document.addEventListener("visibilitychange", update);
  addEventListener("online", update);
}

/** Move to a new version, if one has arrived whole. The record holds all that is on the screen. */
export function betweenGames() {
  if (!registration?.waiting) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  registration.waiting.postMessage("take over");
}
