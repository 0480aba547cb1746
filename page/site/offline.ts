/** Brings the whole site onto the device. Browsers cannot on plain HTTP, or if storage is off. */

import { setNotice } from "../shell/notices";
import { sleep } from "../shell/time";
import { t } from "../shell/words";
import { openCache } from "./cache";
import { keepPack, readContents, SITE } from "./packs";

const RETRY_MS = 3000;
const READY_NOTICE_MS = 4000;

let registration: ServiceWorkerRegistration | undefined;

/**
 * Keep the page, then the packs, and look for a new version at each return to the site.
 * @param started Kept once Python has what it needs, and the line is free.
 */
export async function keepOffline(started: Promise<unknown>) {
  if (!(await untilDone(register))) return;
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
  await started;
  let hasFetched = false;
  const isWhole = await untilDone(async () => {
    const cache = await openCache(SITE.href);
    for (const pack of Object.values((await readContents()).packs)) {
      if (await keepPack(cache, pack)) hasFetched = true;
    }
  }, t("site.offline.partly"));
  setNotice("offline", isWhole && hasFetched ? t("site.offline.ready") : null, {
    dismissible: false,
  });
  setTimeout(setNotice, READY_NOTICE_MS, "offline", null);
}

export function lookForUpdate() {
  if (!document.hidden) registration?.update().catch(() => {});
}

/** Move to a new version, if one has arrived whole. The record holds all that is on the screen. */
export function takeUpdate() {
  if (!registration?.waiting) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  registration.waiting.postMessage("take over");
}

/** A first install that fails takes its registration with it, so it has to be seen through. */
async function register() {
  registration = await navigator.serviceWorker?.register(new URL("service-worker.js", SITE));
  if (!registration) throw new DOMException("", "NotSupportedError");
  const first = registration.active ? null : registration.installing;
  while (first?.state === "installing") {
    await new Promise((resolve) => first.addEventListener("statechange", resolve, { once: true }));
  }
  if (first?.state === "redundant") throw new Error("The install failed");
}

/**
 * Try some work until the network lets it through, and return true; or false if the browser
 * refuses it. What each try has fetched stays.
 * @param meanwhile What to say once a failure has lasted.
 */
async function untilDone(work: () => Promise<void>, meanwhile?: string) {
  for (let failures = 1; ; failures++) {
    try {
      await work();
      return true;
    } catch (error) {
      const refusals = ["SecurityError", "NotSupportedError", "QuotaExceededError"];
      if (error instanceof DOMException && refusals.includes(error.name)) return false;
      if (meanwhile && failures === 2) setNotice("offline", meanwhile);
      const online = new Promise((resolve) => addEventListener("online", resolve, { once: true }));
      await Promise.race([online, sleep(RETRY_MS * failures)]);
    }
  }
}
