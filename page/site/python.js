/** Starts Python with Outflank's source, and the kernels beside it. */

import { loadKernels } from "./kernels.js";
import { download, SITE, unpack } from "./packs.js";
import { dropSnapshot, keepSnapshot, readSnapshot } from "./snapshot.js";

const EMPTY_ZIP = `data:application/zip;base64,UEsFBg${"A".repeat(24)}==`;
/** Writing a snapshot keeps the disk busy, so the first moves go ahead of it. */
const SNAPSHOT_DELAY_MS = 1500;

/**
 * @param {import("./packs.js").OnProgress} onProgress
 * @param {() => boolean} mustStop Asked throughout a search.
 */
export async function startPython(onProgress, mustStop) {
  /** @type {{lock: any, library: string, packs: Record<string, import("./packs.js").Pack>}} */
  const site = await (await fetch(new URL("site.json", SITE))).json();
  const { interpreter, kernels, core, ...deferred } = site.packs;
  const version = `${interpreter.url} ${core.url}`;
  const indexURL = new URL("static/pyodide/", SITE).href;
  const [interpreterCode, kernelCode, coreFiles] = download(
    [interpreter, kernels, core],
    onProgress,
  );
  /** @type {[any, any, ArrayBuffer | undefined, ...ArrayBuffer[]]} */
  const [{ loadPyodide }, runtime, snapshot, code, files] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    readSnapshot(version),
    interpreterCode,
    coreFiles,
    kernelCode,
  ]);

  const pyodide = await withFile(`${indexURL}pyodide.asm.wasm`, code, () =>
    loadPyodide({
      indexURL,
      createPyodideModule: runtime.default,
      lockFileContents: site.lock,
      stdLibURL: EMPTY_ZIP, // The packs hold the standard library, already compiled.
      env: { PYTHONPATH: site.library, PYTHONDONTWRITEBYTECODE: "1" },
      fsInit: async (/** @type {any} */ FS) => unpack(FS, core, files),
      ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
    }),
  ).catch(async (/** @type {unknown} */ error) => {
    await dropSnapshot(); // It may be the cause.
    throw error;
  });
  for (const pack of Object.values(deferred)) unpack(pyodide.FS, pack);
  if (snapshot) pyodide.runPython("import random; random.seed()");
  else {
    pyodide.runPython("from outflank.hosts.browser.host import prepare; prepare()");
    setTimeout(keepSnapshot, SNAPSHOT_DELAY_MS, version, pyodide.makeMemorySnapshot());
  }

  return {
    pyodide,
    kernels: await loadKernels(await kernelCode, mustStop),

    /**
     * Replace a placeholder by the real file, with the rest of its pack.
     * @param {string} path
     */
    async load(path) {
      const packs = Object.values(deferred).filter((pack) => path in pack.files);
      unpack(pyodide.FS, packs[0], await download(packs, onProgress)[0]);
    },
  };
}

/**
 * Answer fetches of one address from memory for a while. Pyodide has no other way to be given its
 * WebAssembly.
 * @template T
 * @param {string} address
 * @param {ArrayBuffer} code
 * @param {() => Promise<T>} work
 */
async function withFile(address, code, work) {
  const { fetch } = globalThis;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (wanted, options) =>
    String(wanted) === address ? new Response(code, { headers }) : fetch(wanted, options);
  try {
    return await work();
  } finally {
    globalThis.fetch = fetch;
  }
}
