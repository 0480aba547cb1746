/**
 * Packs: the site's large files, gzipped by the builder since a plain host would send them whole.
 * A pack is its files end to end. site.json lists them, and each stays on the device once it has come.
 */

import { openCache } from "./cache";
import { exclusively, TAB } from "./locks";

export interface Pack {
  url: string;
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
  const total = sum(packs.map((pack) => pack.size));
  const loaded = packs.map(() => 0);
  onProgress(0, total);
  const reading = packs.map((pack, n) =>
    read(pack, (bytes) => {
      loaded[n] = bytes;
      onProgress(sum(loaded), total);
    }).catch(notArrived),
  );
  return allEnded(reading);
}

/** Return a view of each file in a pack's contents. */
export function filesOf(pack: Pack, contents: ArrayBuffer) {
  const files: Record<string, Uint8Array<ArrayBuffer>> = {};
  let offset = 0;
  for (const [path, size] of Object.entries(pack.files)) {
    files[path] = new Uint8Array(contents, offset, size);
    offset += size;
  }
  return files;
}

/** As `Promise.all`, but a failure waits for the rest, so that what can arrive does and is kept. */
export async function allEnded<T extends unknown[] | []>(downloads: T) {
  await Promise.allSettled(downloads);
  return Promise.all(downloads);
}

/** Bring a pack onto the device unless it is there, and return whether it had to be fetched. */
export function keepPack(cache: Cache, pack: Pack) {
  const address = new URL(pack.url, SITE);
  return exclusively(turnAt(pack), async () => {
    if (await cache.match(address)) return false;
    const progress = new BroadcastChannel(turnAt(pack));
    try {
      const { packed, copy } = await fetchCounted(address, (bytes) => progress.postMessage(bytes));
      await packed.pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream());
      await cache.put(address, copy);
      return true;
    } finally {
      progress.close();
    }
  });
}

/** If the page is fetching the pack already, this follows its progress and then reads its copy. */
async function read(pack: Pack, onLoaded: (bytes: number) => void) {
  const address = new URL(pack.url, SITE);
  const cache = await (async () => openCache(SITE.href))().catch(() => null);
  const progress = cache && new BroadcastChannel(turnAt(pack));
  progress?.addEventListener("message", ({ data }) => onLoaded(data));
  return exclusively(turnAt(pack), async () => {
    progress?.close();
    const kept = (await cache?.match(address))?.body;
    if (kept) {
      onLoaded(pack.size);
      return unzip(pack, kept);
    }
    const { packed, copy } = await fetchCounted(address, onLoaded);
    const contents = await unzip(pack, packed);
    await cache?.put(address, copy).catch(() => {});
    return contents;
  });
}

/** The copy is to be kept only once gzip's checksum has shown that the file is sound. */
async function fetchCounted(address: URL, onLoaded: (bytes: number) => void) {
  const response = await fetch(address);
  const copy = response.clone();
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      loaded += chunk.length;
      onLoaded(loaded);
      stream.enqueue(chunk);
    },
  });
  return { packed: response.body.pipeThrough(counter), copy };
}

async function unzip({ files }: Pack, packed: ReadableStream) {
  const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
  const contents = new Uint8Array(sum(Object.values(files)));
  for (let offset = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    contents.set(part.value, offset);
    offset += part.value.length;
    release(part.value.buffer);
  }
  return contents.buffer;
}

/** A page and its worker take turns at a pack. Other tabs do not, since a phone may freeze them. */
const turnAt = (pack: Pack) => `${TAB} ${pack.url}`;

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** Free a buffer now, where the browser can. A worker's garbage may otherwise lie for minutes. */
export function release(buffer?: ArrayBufferLike) {
  (buffer as { transfer?: (length: number) => void } | undefined)?.transfer?.(0);
}
