/**
 * A copy of Python's memory once it has imported Outflank, from which later visits start several
 * times sooner. It is larger than the whole site, so the device makes it. Nothing depends on it,
 * and so a browser that will not keep it is no fault.
 */

import { SITE } from "./packs.js";

const CACHE = `outflank-snapshot:${SITE.pathname}`;

/** @param {string} version Names the interpreter and the source. */
export async function readSnapshot(version) {
  try {
    return await (await caches.match(addressOf(version), { cacheName: CACHE }))?.arrayBuffer();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} version
 * @param {Uint8Array} memory
 */
export async function keepSnapshot(version, memory) {
  await dropSnapshot();
  try {
    const response = new Response(/** @type {Uint8Array<ArrayBuffer>} */ (memory));
    await (await caches.open(CACHE)).put(addressOf(version), response);
  } catch {}
}

/** Delete it, and return whether there was one. */
export async function dropSnapshot() {
  try {
    return await caches.delete(CACHE);
  } catch {
    return false;
  }
}

/** @param {string} version */
function addressOf(version) {
  return new URL(`snapshot?${encodeURIComponent(version)}`, SITE);
}
