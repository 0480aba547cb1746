/** Small writes that must not be lost: they go in order, and again until they get through. */

import { signal } from "@preact/signals";
import { ApiError, type Args, call, messageOf, type Result, type Route, server } from "./api";
import { setNotice, showFailure } from "./notices";
import { withStorage } from "./storage";
import { sentences, t } from "./words";

interface Write {
  route: Route;
  args: Args<Route>;
}

const KEY = "outflank.unsaved";

/** Oldest first. The tab's storage has a copy, so that they outlast a reload. */
const unsaved: Write[] = [];
let queue: Promise<unknown> = Promise.resolve();
/** Whether a write has failed, and waits to be sent again. */
const isStuck = signal(false);

/**
 * Call a route as soon as the application can take it, and say meanwhile that it is not saved.
 * It may arrive twice. The promise never rejects: a refusal is shown, and gives null.
 */
export function save<R extends Route>(route: R, args: Args<R>): Promise<Result<R> | null> {
  unsaved.push({ route, args });
  keepCopy();
  const result = queue.then(() => untilAnswered(route, args));
  queue = result.then(() => {
    unsaved.shift();
    keepCopy();
    isStuck.value = false;
    if (!unsaved.length) setNotice("unsaved", null);
  });
  return result;
}

/** Return a promise that is kept once every write made so far has been answered. */
export function saved() {
  return queue;
}

/** Wait for the writes made so far, so that a view shows them, but not for any that are stuck. */
export async function sent() {
  let stop = () => {};
  const stuck = new Promise((resolve) => {
    stop = isStuck.subscribe((is) => is && resolve(null));
  });
  await Promise.race([queue, stuck]);
  stop();
}

/** Return the arguments of a route's calls that are not yet saved, oldest first. */
export function unsavedCalls<R extends Route>(route: R) {
  const writes = unsaved.filter((write) => write.route === route);
  return writes.map(({ args }) => args as Args<R>);
}

/** Send what this tab had not yet saved when it was reloaded. */
export function resumeSaving() {
  const left: Write[] = JSON.parse(withStorage(() => sessionStorage.getItem(KEY)) ?? "[]");
  for (const { route, args } of left) save(route, args);
}

async function untilAnswered<R extends Route>(route: R, args: Args<R>) {
  for (;;) {
    try {
      return await call(route, args);
    } catch (error) {
      if (!(error instanceof ApiError && error.isTemporary)) {
        showFailure(sentences(t("shell.not_saved"), messageOf(error)));
        return null;
      }
      isStuck.value = true;
      setNotice("unsaved", t("shell.unsaved"), { dismissible: false });
      await new Promise((resolve) => server.addEventListener("status", resolve, { once: true }));
    }
  }
}

function keepCopy() {
  withStorage(() => sessionStorage.setItem(KEY, JSON.stringify(unsaved)));
}
