/**
 * Files in IndexedDB, cut into blocks so that a move rewrites only a few.
 *
 * Each version of a file has a random stamp. A save names the versions that it builds on, and is
 * one transaction: it happens whole, or not at all if another tab has saved first.
 */

import { SITE } from "./packs.js";

/**
 * @typedef {{name: string, stamp: number, size: number}} Version
 *
 * @typedef {object} Change
 * @property {string} name
 * @property {number} stamp The new version's.
 * @property {Uint8Array | null} bytes Null deletes the file.
 * @property {{stamp: number, bytes?: Uint8Array}} [base] The version that was changed.
 */

/** Named for the site's path, since several copies of the site may share a host. */
export const DATABASE = `outflank:${SITE.pathname}`;

const BLOCK_BYTES = 16384;

/**
 * Return the version of every file, and the bytes of those that are wanted.
 * @param {(version: Version) => boolean} isWanted
 * @returns {Promise<(Version & {bytes?: Uint8Array})[]>}
 */
export function readFiles(isWanted) {
  return transact("readonly", async (versions, blocks) => {
    /** @type {Version[]} */
    const all = await resultOf(versions.getAll());
    const read = async (/** @type {Version} */ version) => {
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
 * @param {Change[]} changes
 */
export function saveFiles(changes) {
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
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(versions: IDBObjectStore, blocks: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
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

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {(name: string, first: number) => IDBKeyRange} */
const blocksFrom = (name, first) => IDBKeyRange.bound([name, first], [name, Infinity]);

/** @type {(bytes: Uint8Array, index: number) => Uint8Array} */
const blockOf = (bytes, index) => bytes.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);

/**
 * Compare two blocks, a word at a time. One of an odd length, which SQLite never writes, differs.
 * @type {(one: Uint8Array, other: Uint8Array) => boolean}
 */
function areEqual(one, other) {
  if (one.length !== other.length || one.length % 4) return false;
  const [words, others] = [one, other].map(
    (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4),
  );
  let same = 0;
  while (same < words.length && words[same] === others[same]) same++;
  return same === words.length;
}
