/**
 * Files in IndexedDB, cut into blocks so that a move rewrites only a few.
 *
 * Each version of a file has a random stamp. A save names the versions that it builds on, and is
 * one transaction: it happens whole, or not at all if another tab has saved first.
 */

import { SITE } from "./packs";

export interface StoredFile {
  name: string;
  stamp: number;
  bytes?: Uint8Array;
}

interface Change {
  name: string;
  /** The new version's. */
  stamp: number;
  /** Null deletes the file. */
  bytes: Uint8Array | null;
  /** The version that was changed. */
  base?: StoredFile;
}

/** Named for the site's path, since several copies of the site may share a host. */
export const DATABASE = `outflank:${SITE.pathname}`;
export const RECORD = "outflank.sqlite";

const BLOCK_BYTES = 16384;

/** Return the version of every file, and the bytes of those that are wanted. */
export function readFiles(isWanted: (file: StoredFile) => boolean): Promise<StoredFile[]> {
  return transact("readonly", async (versions, blocks) => {
    const all: (StoredFile & { size: number })[] = await resultOf(versions.getAll());
    const read = async (version: (typeof all)[number]) => {
      const bytes = new Uint8Array(version.size);
      const parts = await resultOf(blocks.getAll(blocksFrom(version.name, 0)));
      for (const [index, part] of parts.entries()) bytes.set(part, index * BLOCK_BYTES);
      return { ...version, bytes };
    };
    return Promise.all(all.map((version) => (isWanted(version) ? read(version) : version)));
  });
}

/**
 * Save changes to the disk, and return true; or return false if another tab changed a file first.
 */
export function saveFiles(changes: Change[]) {
  return transact("readwrite", async (versions, blocks) => {
    const stored = await Promise.all(changes.map(({ name }) => resultOf(versions.get(name))));
    if (changes.some(({ base }, n) => stored[n] && stored[n].stamp !== base?.stamp)) return false;
    for (const [n, { name, stamp, bytes, base }] of changes.entries()) {
      const count = Math.ceil((bytes?.length ?? 0) / BLOCK_BYTES);
      for (let index = 0; bytes && index < count; index++) {
        const block = blockOf(bytes, index);
        const before = stored[n] && base?.bytes && blockOf(base.bytes, index);
        // A view would drag the whole file along with it, so the block is copied.
        if (!before || !areEqual(block, before)) blocks.put(block.slice(), [name, index]);
      }
      blocks.delete(blocksFrom(name, count));
      if (bytes) versions.put({ name, stamp, size: bytes.length });
      else versions.delete(name);
    }
    return true;
  });
}

/**
 * Run work in a transaction, and return its result once that is on the disk. Each has a connection
 * of its own, since phones cut those of a page that has been in the background.
 */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (versions: IDBObjectStore, blocks: IDBObjectStore) => Promise<T>,
) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("versions", { keyPath: "name" });
    opening.result.createObjectStore("blocks");
  };
  const database = await resultOf(opening);
  const transaction = database.transaction(["versions", "blocks"], mode, { durability: "strict" });
  database.close(); // It waits for the transaction.
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore("versions"), transaction.objectStore("blocks"));
  working.catch(() => transaction.error ?? transaction.abort());
  return (await Promise.all([working, ended]))[0];
}

function resultOf<T>(request: IDBRequest<T>) {
  return new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const blocksFrom = (name: string, first: number) =>
  IDBKeyRange.bound([name, first], [name, Infinity]);

const blockOf = (bytes: Uint8Array, index: number) =>
  bytes.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);

/**
 * Compare two blocks, a word at a time. One of an odd length, which SQLite never writes, differs.
 */
function areEqual(one: Uint8Array, other: Uint8Array) {
  if (one.length !== other.length || one.length % 4) return false;
  const [words, others] = [one, other].map(
    (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4),
  );
  let same = 0;
  while (same < words.length && words[same] === others[same]) same++;
  return same === words.length;
}
