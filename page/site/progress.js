/** Says how much of a download has arrived, and then that it is being started. */

import { setNotice } from "../shell/notices";
import { t } from "../shell/words";

/** A shorter wait is over before a notice of it could be read. */
const QUIET_MS = 600;

/** @type {{loaded: number, total: number} | null} */
let latest = null;
let timer = 0;
let isShown = false;

/** @param {typeof latest} state Null once the wait is over. */
export function showProgress(state) {
  if (!state) clearTimeout(timer);
  else if (!latest) timer = setTimeout(show, QUIET_MS);
  latest = state;
  if (isShown) show();
}

function show() {
  isShown = latest !== null;
  if (!latest) return setNotice("loading", null);
  const arriving = latest.loaded < latest.total;
  const [loaded, total] = [latest.loaded, latest.total].map((bytes) => (bytes / 1e6).toFixed(1));
  const progress = arriving
    ? { done: latest.loaded / latest.total, figures: t("site.megabytes", { loaded, total }) }
    : {};
  const text = t(arriving ? "site.downloading" : "site.starting");
  setNotice("loading", text, { progress, dismissible: false });
}
