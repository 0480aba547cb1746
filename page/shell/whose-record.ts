/** On a shared server: whose record this browser has, and how to reach another. */

import { call } from "./api";
import { setNotice } from "./notices";
import { isLoopback, showAgain } from "./router";
import { loadSettings } from "./settings";
import { status } from "./status";
import { t } from "./words";

export function explainWhoseRecord() {
  const { guest, guest_games } = status.value;
  // A guest at the server's own keyboard is most likely its owner, whose games seem to have gone.
  if (guest && isLoopback) {
    setNotice("whose", t("record.guest.about"));
  }
  if (guest_games) {
    const actions = [
      { label: t("record.guest.carry"), onClick: () => settle(true), kind: "primary" },
      { label: t("record.guest.leave"), onClick: () => settle(false) },
    ];
    setNotice("whose", t("record.guest.offer", { count: guest_games }), { actions });
  }
}

async function settle(carry: boolean) {
  await call("POST /guest-games", { carry });
  setNotice("whose", carry ? t("record.guest.carried") : null);
  if (carry) await loadSettings().then(showAgain);
}
