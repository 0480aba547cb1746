/**
 * Packs: the site's large files, gzipped by the builder since a plain host would send them whole.
 * A pack is its files end to end. site.json lists them, and each stays on the device once it has come.
 */

import { openCache } from "./cache";

export interface Pack {
  url: string;
  hash: string;
  /** The bytes that cross the network. */
  size: number;
  files: Record<string, number>;
  /** The files through which Python first reaches the pack. */
  placeholders: string[];
}

export interface Contents {
  lock: object;
  library: string;
  packs: Record<string, Pack>;
}

export type OnProgress = (loaded: number, total: number) => void;

export const SITE = new URL("../", import.meta.url);

/** The network failed, so another try may succeed. */
export class NotArrived extends Error {}

export function notArrived(cause: unknown): never {
  throw new NotArrived(String(cause));
}

export function readContents(): Promise<Contents> {
  return fetch(new URL("site.json", SITE))
    .then((response) => response.json())
    .catch(notArrived);
}

/** Return the contents of some packs. `onProgress` hears of them all together. */
export function download(packs: Pack[], onProgress: OnProgress = () => {}) {
  const total = packs.reduce((sum, pack) => sum + pack.size, 0);
  let loaded = 0;
  function count(bytes: number) {
    loaded += bytes;
    onProgress(loaded, total);
  }
  count(0);
  return Promise.all(packs.map((pack) => read(pack, count).catch(notArrived)));
}

async function read({ url, size, files }: Pack, count: (bytes: number) => void) {
  const address = new URL(url, SITE);
  const cache = await (async () => openCache(SITE.href))().catch(() => null);
  const kept = await cache?.match(address);
  const response = kept ?? (await fetch(address));
  if (!response.ok || !response.body) throw new Error(`${url}: ${response.status}`);
  const copy = kept ? null : response.clone();
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  if (kept) count(size);
  const packed = kept ? response.body : response.body.pipeThrough(counter);
  const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
  const contents = new Uint8Array(Object.values(files).reduce((sum, each) => sum + each));
  for (let offset = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    contents.set(part.value, offset);
    offset += part.value.length;
    release(part.value.buffer);
  }
  // Only now has gzip's checksum shown that the file is sound.
  if (copy) await cache?.put(address, copy).catch(() => {});
  return contents.buffer;
}

/** Free a buffer now, where the browser can. A worker's garbage may otherwise lie for minutes. */
export function release(buffer?: ArrayBufferLike) {
  (buffer as { transfer?: (length: number) => void } | undefined)?.transfer?.(0);
}
