/** Browsers may delete a site's storage to make room, or after some time without a visit. */

import { setNotice } from "../shell/notices";
import { t } from "../shell/words";

const ADVISED_AT = "outflank.storage-advice";
const ADVISE_EVERY_MS = 30 * 24 * 3600 * 1000;

let asked = false;

/**
 * Ask the browser to keep the record, and if it will not, say what else does. Call it once there is
 * a game to lose: some browsers put the question to the player.
 */
export async function protectRecord() {
  if (asked) return;
  asked = true;
  try {
    if (await navigator.storage?.persist()) return;
    if (Date.now() < Number(localStorage.getItem(ADVISED_AT)) + ADVISE_EVERY_MS) return;
    localStorage.setItem(ADVISED_AT, String(Date.now()));
  } catch {
    return; // Storage is refused altogether, which has a notice of its own.
  }
  // An installed app is spared by Safari, and granted its wish by Chrome.
  const installed = matchMedia("(display-mode: standalone)").matches;
  setNotice("eviction", t(installed ? "site.storage.export" : "site.storage.install"));
  addEventListener("hashchange", () => setNotice("eviction", null), { once: true });
}
