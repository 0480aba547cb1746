/** Watches the server, and says when it is away, still starting, or unable to save. */

import { signal } from "@preact/signals";
import { ApiError, call, server } from "./api";
import { setNotice } from "./notices";
import type { StatusView } from "./routes";
import { loadSettings } from "./settings";
import { t } from "./words";

/** Whether the server has answered once, and the settings are in. No screen is shown before. */
export const isConnected = signal(false);
/** The latest answer. */
export const status = signal({} as StatusView);

const USUAL_START_MS = 1500;

/** Start watching. Resolves once the server has answered and the settings are in. */
export function watchServer() {
  return new Promise((resolve) => {
    let timer = 0;
    let away = false;

    function checkIn(delay: number) {
      clearTimeout(timer);
      timer = setTimeout(check, delay);
    }

    function setAway(reason: string | null) {
      away = reason !== null;
      setNotice("away", reason, { dismissible: false });
    }

    async function check() {
      try {
        const [answer] = await Promise.all([
          call("GET /status", {}, AbortSignal.timeout(8000)),
          isConnected.value || loadSettings(),
        ]);
        const wasAway = away;
        adopt(answer);
        setAway(null);
        isConnected.value = true;
        resolve(undefined);
        server.dispatchEvent(new Event("status"));
        if (wasAway) server.dispatchEvent(new Event("back"));
      } catch (error) {
        setAway(error instanceof ApiError && error.status ? error.message : t("shell.away"));
      }
      checkIn(away || status.value.engine === "starting" ? 700 : 4000);
    }

    server.addEventListener("lost", () => {
      if (away) return;
      setAway(t("shell.away"));
      checkIn(300);
    });
    check();
  });
}

function adopt(answer: StatusView) {
  const { engine, warnings } = answer;
  for (const old of status.value.warnings ?? []) if (!warnings.includes(old)) setNotice(old, null);
  for (const text of warnings) setNotice(text, text);
  const slow = engine === "starting" && performance.now() > USUAL_START_MS;
  const failed = engine === "failed" ? t("shell.no_engine") : null;
  setNotice("engine", slow ? t("shell.compiling") : failed);
  if (JSON.stringify(answer) !== JSON.stringify(status.value)) status.value = answer;
}

/** Return what to say while the engine works, which on a first run starts with compiling it. */
export function waiting(usual: string) {
  return status.value.engine === "starting" ? t("shell.getting_ready") : usual;
}
