/** Says how much of a download has arrived, and then that it is being started. */

import { fill, h } from "../shell/dom.js";
import { t } from "../shell/words.js";

/** A shorter wait is over before a notice of it could be read. */
const QUIET_MS = 600;

const bar = h("progress", { "aria-hidden": "true" });
const label = h("p");
const figures = h("p", { class: "muted", "aria-hidden": "true" });
const progress = h("div", { class: "notice loading" }, label, bar, figures);
/** @type {number | undefined} */
let timer;

/** @param {{loaded: number, total: number} | null} state Null once the wait is over. */
export function showProgress(state) {
  if (!state) {
    clearTimeout(timer);
    timer = undefined;
    return progress.remove();
  }
  timer ??= window.setTimeout(() => document.getElementById("notices")?.append(progress), QUIET_MS);
  const arriving = state.loaded < state.total;
  const text = t(arriving ? "site.downloading" : "site.starting");
  if (label.textContent !== text) fill(label, text);
  const [loaded, total] = [state.loaded, state.total].map((bytes) => (bytes / 1e6).toFixed(1));
  fill(figures, arriving && t("site.megabytes", { loaded, total }));
  if (arriving) bar.value = state.loaded / state.total;
  else bar.removeAttribute("value");
}
