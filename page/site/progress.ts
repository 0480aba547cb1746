/** Says how much of a download has arrived, but only while the player is waiting for it. */

import { setNotice } from "../shell/notices";
import { t } from "../shell/words";

export type Progress = { loaded: number; total: number } | "offline";

const LOOK_EVERY_MS = 250;
/** A shorter wait is over before a notice of it could be read. */
const QUIET_MS = 1000;

let latest: Progress | null = null;
let timer = 0;

/**
 * @param state Null once the wait is over.
 * @param isAwaited Whether the player can do nothing meanwhile.
 */
export function showProgress(state: Progress | null, isAwaited: () => boolean) {
  let freeAt = performance.now();
  if (!state) {
    clearInterval(timer);
    setNotice("loading", null);
  } else if (!latest) {
    timer = setInterval(() => {
      if (!isAwaited()) freeAt = performance.now();
      if (latest && performance.now() >= freeAt + QUIET_MS) show(latest);
      else setNotice("loading", null);
    }, LOOK_EVERY_MS);
  }
  latest = state;
}

function show(state: Progress) {
  if (state === "offline") return setNotice("loading", t("site.offline.waiting"));
  const isArriving = state.loaded < state.total;
  const [loaded, total] = [state.loaded, state.total].map((bytes) => (bytes / 1e6).toFixed(1));
  const progress = isArriving
    ? { done: state.loaded / state.total, figures: t("site.megabytes", { loaded, total }) }
    : {};
  const text = t(isArriving ? "site.downloading" : "site.starting");
  setNotice("loading", text, { progress, dismissible: false });
}
