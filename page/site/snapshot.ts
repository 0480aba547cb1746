/**
 * A copy of Python's memory once it has imported Outflank, from which later visits start several
 * times sooner. It is larger than the whole site, so the device makes it. Nothing depends on it,
 * and so a browser that will not keep it is no fault.
 */

import { release, SITE } from "./packs";

const CACHE = `outflank-snapshot:${SITE.pathname}`;

const addressOf = (version: string) => new URL(`snapshot?${encodeURIComponent(version)}`, SITE);

/** @param version Names the interpreter and the source. */
export async function readSnapshot(version: string) {
  try {
    return await (await caches.match(addressOf(version), { cacheName: CACHE }))?.arrayBuffer();
  } catch {
    return undefined;
  }
}

export async function keepSnapshot(version: string, memory: Uint8Array<ArrayBuffer>) {
  const response = new Response(new Blob([memory]));
  release(memory.buffer);
  await dropSnapshot();
  try {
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
