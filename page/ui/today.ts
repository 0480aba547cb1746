/** The date on this device, and noting what was done on it. */

import { signal } from "@preact/signals";
import { catchUp, changes } from "../shell/channel";
import { save } from "../shell/saving";
import { dateOf } from "../shell/words";

const MINUTE_MS = 60_000;

/** Such as "2027-01-31". It changes at the device's own midnight. */
export const today = signal(localDay());
setInterval(lookAtTheClock, MINUTE_MS);
changes.addEventListener("stale", lookAtTheClock);

function lookAtTheClock() {
  today.value = localDay();
}

function localDay() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 10);
}

/** Word a day, such as "Sunday 31 Jan". */
export function dayName(
  day: string,
  options: Intl.DateTimeFormatOptions = { weekday: "long", day: "numeric", month: "short" },
) {
  return dateOf(Date.parse(day) / 1000, { ...options, timeZone: "UTC" });
}

/** Note a step of the day's set, or "daily", "puzzle", "lesson" or "game". Any makes a day count. */
export function noteDone(item: string, solved = true, day = localDay()) {
  return save("POST /today", { day, item, solved }).then(catchUp);
}
