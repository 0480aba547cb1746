/** Watches the server, and says when it is away, still starting, or unable to save. */

import { ApiError, get, server } from "./api.js";
import { fill, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { loadSettings } from "./settings.js";

/**
 * @type {{
 *   engine: "starting" | "ready" | "failed",
 *   warnings: string[],
 *   levels: Record<string, Record<number, string[]>>,
 * }}
 */
export const status = { engine: "starting", warnings: [], levels: {} };

const AWAY =
  "Outflank is not running, or is out of reach. Your game is saved, and goes on when it is back.";
const COMPILING = "The engine is getting ready, which is slow only the first time. Easy plays now.";
const FAILED = "The engine could not start, so only Easy can play. The terminal says why.";
const USUAL_START_MS = 1500;

/** @type {string | null} */
let trouble = null;
const dismissed = new Set();
let shown = "";

/** Start watching. Resolves once the server has answered and the settings are in. */
export function watchServer() {
  return new Promise((resolve) => {
    let timer = 0;
    let first = true;

    /** @param {number} delay */
    function checkIn(delay) {
      clearTimeout(timer);
      timer = setTimeout(check, delay);
    }

    async function check() {
      const wasAway = trouble !== null;
      try {
        const settings = first && loadSettings();
        const [answer] = await Promise.all([get("status", AbortSignal.timeout(8000)), settings]);
        Object.assign(status, answer);
        trouble = null;
        first = false;
        resolve(undefined);
        server.dispatchEvent(new Event("status"));
        if (wasAway) server.dispatchEvent(new Event("back"));
      } catch (error) {
        trouble = error instanceof ApiError && error.status ? error.message : AWAY;
      }
      showNotices();
      checkIn(trouble || status.engine === "starting" ? 700 : 4000);
    }

    server.addEventListener("lost", () => {
      if (trouble) return;
      trouble = AWAY;
      showNotices();
      checkIn(300);
    });
    check();
  });
}

function showNotices() {
  const slow = status.engine === "starting" && performance.now() > USUAL_START_MS;
  const engine = slow ? [COMPILING] : status.engine === "failed" ? [FAILED] : [];
  const others = [...status.warnings, ...engine].filter((text) => !dismissed.has(text));
  const texts = trouble ? [trouble] : others;
  const area = document.getElementById("notices");
  if (!area || shown === texts.join()) return;
  shown = texts.join();
  fill(area, ...texts.map(notice));
}

/** @param {string} text */
function notice(text) {
  const dismiss = () => {
    dismissed.add(text);
    showNotices();
  };
  return h(
    "div",
    { class: "notice" },
    h("p", {}, text),
    text !== trouble && iconButton("close", "Dismiss", dismiss),
  );
}
