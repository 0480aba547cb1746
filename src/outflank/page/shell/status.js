/** Watches the server, and says when it is away, still starting, or unable to save. */

import { ApiError, call, server } from "./api.js";
import { setNotice } from "./notices.js";
import { loadSettings } from "./settings.js";
import { t } from "./words.js";

/** The latest answer. No screen is shown before the first has come. */
export const status = /** @type {import("./routes.js").StatusView} */ ({});

const USUAL_START_MS = 1500;

/** Start watching. Resolves once the server has answered and the settings are in. */
export function watchServer() {
  return new Promise((resolve) => {
    let timer = 0;
    let first = true;
    let away = false;

    /** @param {number} delay */
    function checkIn(delay) {
      clearTimeout(timer);
      timer = setTimeout(check, delay);
    }

    /** @param {string | null} reason */
    function setAway(reason) {
      away = reason !== null;
      setNotice("away", reason, { dismissible: false });
    }

    async function check() {
      try {
        const [answer] = await Promise.all([
          call("GET /status", {}, AbortSignal.timeout(8000)),
          first && loadSettings(),
        ]);
        const wasAway = away;
        adopt(answer);
        setAway(null);
        first = false;
        resolve(undefined);
        server.dispatchEvent(new Event("status"));
        if (wasAway) server.dispatchEvent(new Event("back"));
      } catch (error) {
        setAway(error instanceof ApiError && error.status ? error.message : t("shell.away"));
      }
      checkIn(away || status.engine === "starting" ? 700 : 4000);
    }

    server.addEventListener("lost", () => {
      if (away) return;
      setAway(t("shell.away"));
      checkIn(300);
    });
    check();
  });
}

/** @param {typeof status} answer */
function adopt(answer) {
  const { engine, warnings } = answer;
  for (const old of status.warnings ?? []) if (!warnings.includes(old)) setNotice(old, null);
  for (const text of warnings) setNotice(text, text);
  const slow = engine === "starting" && performance.now() > USUAL_START_MS;
  const failed = engine === "failed" ? t("shell.no_engine") : null;
  setNotice("engine", slow ? t("shell.compiling") : failed);
  Object.assign(status, answer);
}
