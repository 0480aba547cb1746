/** Small writes that must not be lost: they go in order, and again until they get through. */

import { ApiError, call, messageOf, server } from "./api.js";
import { setNotice, showFailure } from "./notices.js";
import { withStorage } from "./storage.js";
import { sentences, t } from "./words.js";

/**
 * @import { Routes } from "./routes.js"
 * @typedef {{route: keyof Routes, args: Routes[keyof Routes]["args"]}} Write
 */

const KEY = "outflank.unsaved";

/** Oldest first. The tab's storage has a copy, so that they outlast a reload. @type {Write[]} */
const unsaved = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Call a route as soon as the application can take it, and say meanwhile that it is not saved.
 * It may arrive twice. The promise never rejects: a refusal is shown, and gives null.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["args"]} args
 * @returns {Promise<Routes[Route]["result"] | null>}
 */
export function save(route, args) {
  unsaved.push({ route, args });
  keepCopy();
  const result = queue.then(() => untilAnswered(route, args));
  queue = result.then(() => {
    unsaved.shift();
    keepCopy();
    if (!unsaved.length) setNotice("unsaved", null);
  });
  return result;
}

/** Return a promise that is kept once every write made so far has been answered. */
export function saved() {
  return queue;
}

/**
 * Return the arguments of a route's calls that are not yet saved, oldest first.
 * @template {keyof Routes} Route
 * @param {Route} route
 */
export function unsavedCalls(route) {
  const writes = unsaved.filter((write) => write.route === route);
  return writes.map(({ args }) => /** @type {Routes[Route]["args"]} */ (args));
}

/** Send what this tab had not yet saved when it was reloaded. */
export function resumeSaving() {
  /** @type {Write[]} */
  const left = JSON.parse(withStorage(() => sessionStorage.getItem(KEY)) ?? "[]");
  for (const { route, args } of left) save(route, args);
}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["args"]} args
 */
async function untilAnswered(route, args) {
  for (;;) {
    try {
      return await call(route, args);
    } catch (error) {
      if (!(error instanceof ApiError && error.isTemporary)) {
        showFailure(sentences(t("shell.not_saved"), messageOf(error)));
        return null;
      }
      setNotice("unsaved", t("shell.unsaved"), { dismissible: false });
      await new Promise((resolve) => server.addEventListener("status", resolve, { once: true }));
    }
  }
}

function keepCopy() {
  withStorage(() => sessionStorage.setItem(KEY, JSON.stringify(unsaved)));
}
