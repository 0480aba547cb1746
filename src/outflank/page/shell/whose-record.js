/** On a shared server: whose record this browser has, and how to reach another. */

import { call, messageOf } from "./api.js";
import { button } from "./controls.js";
import { setNotice, showFailure } from "./notices.js";
import { showAgain } from "./router.js";
import { loadSettings } from "./settings.js";
import { status } from "./status.js";
import { t } from "./words.js";

const THIS_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];

export function explainWhoseRecord() {
  // A guest at the server's own keyboard is most likely its owner, whose games seem to have gone.
  if (status.guest && THIS_COMPUTER.includes(location.hostname)) {
    setNotice("whose", t("record.guest.about"));
  }
  if (status.guest_games) {
    const actions = [
      button(t("record.guest.carry"), () => settle(true), "primary small"),
      button(t("record.guest.leave"), () => settle(false), "small"),
    ];
    setNotice("whose", t("record.guest.offer", { count: status.guest_games }), { actions });
  }
}

/** @param {boolean} carry */
async function settle(carry) {
  try {
    await call("POST /guest-games", { carry });
    setNotice("whose", carry ? t("record.guest.carried") : null);
    if (carry) await loadSettings().then(showAgain);
  } catch (error) {
    showFailure(messageOf(error));
  }
}
