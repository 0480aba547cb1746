/** Browsers may delete a site's storage to make room, or after some time without a visit. */

import { setNotice } from "../shell/notices";
import { href, visit } from "../shell/router";
import { withStorage } from "../shell/storage";
import { t } from "../shell/words";

const ADVISED_AT = "outflank.storage-advised-at";
const ADVISE_EVERY_MS = 30 * 24 * 3600 * 1000;
/** Screens with nothing under way, where advice is in nobody's way. */
const CALM_SCREENS = ["record", "today"];

/** On iOS, whether this is the app on the home screen. Other systems leave it undefined. */
const { standalone } = navigator as { standalone?: boolean };

let asked = false;
let isAtRisk = false;

/** Ask the browser to keep the record. Call it once there is something to lose. */
export async function protectRecord() {
  if (asked) return;
  asked = true;
  const isGranted = await navigator.storage?.persist().catch(() => false);
  // Safari's week applies to every site that is not on the home screen.
  isAtRisk = !isGranted || standalone === false;
  addEventListener("hashchange", () => {
    dropAdvice();
    if (CALM_SCREENS.includes(visit.peek().path)) advise();
  });
}

/** If the browser has made no promise, say what else keeps the record, once a month at most. */
export function advise() {
  const advisedAt = Number(withStorage(() => localStorage.getItem(ADVISED_AT)));
  if (!isAtRisk || Date.now() < advisedAt + ADVISE_EVERY_MS) return;
  withStorage(() => localStorage.setItem(ADVISED_AT, String(Date.now())));
  const isInstalled = standalone || matchMedia("(display-mode: standalone)").matches;
  const inBrowser = standalone === false ? "move" : "install";
  show(`site.storage.${isInstalled ? "export" : inBrowser}`);
}

/** The app on iOS's home screen begins with empty storage of its own. */
export function offerToBringRecord() {
  if (!standalone) return;
  show("site.storage.bring");
}

export function dropAdvice() {
  setNotice("eviction", null);
}

function show(id: string) {
  const link = { label: t("shell.view.record"), href: href("record") };
  setNotice("eviction", t(id), { actions: visit.peek().path === "record" ? [] : [link] });
}
