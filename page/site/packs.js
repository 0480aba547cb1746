/**
 * Packs: the site's large files, gzipped by the builder since a plain host would send them whole.
 * A pack is its files end to end. site.json lists them.
 */

/**
 * @typedef {{url: string, size: number, files: Record<string, number>}} Pack
 * @typedef {(loaded: number, total: number) => void} OnProgress
 */

export const SITE = new URL("../", import.meta.url);

/** The mode of a file that is not loaded yet: see hosts/browser/deferred.py. */
const PLACEHOLDER = 0o1644;

/**
 * Download packs together, and return the contents of each.
 * @param {Pack[]} packs
 * @param {OnProgress} onProgress Hears of the bytes that have crossed the network.
 */
export function download(packs, onProgress) {
  const total = packs.reduce((sum, pack) => sum + pack.size, 0);
  let loaded = 0;
  onProgress(loaded, total);
  return packs.map(async (pack) => {
    const response = await fetch(new URL(pack.url, SITE));
    if (!response.ok || !response.body) throw new Error(`${pack.url}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        onProgress(loaded, total);
        stream.enqueue(chunk);
      },
    });
    const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Response(bytes).arrayBuffer();
  });
}

/**
 * Put a pack's files in Python's file system, or without `contents` their placeholders.
 * @param {any} FS
 * @param {Pack} pack
 * @param {ArrayBuffer} [contents]
 */
export function unpack(FS, pack, contents) {
  let offset = 0;
  for (const [path, size] of Object.entries(pack.files)) {
    putFile(FS, path, contents && new Uint8Array(contents, offset, size));
    offset += size;
  }
}

/**
 * Write a file, which takes over the bytes, or without any a placeholder.
 * @param {any} FS
 * @param {string} path
 * @param {Uint8Array} [bytes]
 */
export function putFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes ?? new Uint8Array(), { canOwn: true });
  FS.chmod(path, bytes ? 0o644 : PLACEHOLDER);
}
