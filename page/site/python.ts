/** Starts Python with Outflank's source, and the kernels beside it. */

import type { PyodideAPI } from "pyodide";
import { loadKernels } from "./kernels";
import {
  allEnded,
  download,
  filesOf,
  notArrived,
  type OnProgress,
  type Pack,
  readContents,
  release,
  SITE,
} from "./packs";
import { dropSnapshot, keepSnapshot, readSnapshot } from "./snapshot";

export { filesOf, loadKernels }; // for benchmarks/site_match.mjs
export type FileSystem = PyodideAPI["FS"];

const EMPTY_ZIP = `data:application/zip;base64,UEsFBg${"A".repeat(24)}==`;
/** The mode of a file that is not loaded yet: see hosts/browser/deferred.py. */
const PLACEHOLDER = 0o1644;
/** Python asks for the helpers' threads as it does for a file. */
const HELPERS = "helpers";
/** Writing a snapshot keeps the disk busy, so the first moves go ahead of it. */
const SNAPSHOT_DELAY_MS = 1500;

/** `mustStop` and `cores` are for `loadKernels`. */
export async function startPython(
  onProgress: OnProgress,
  mustStop: () => boolean,
  language = "en",
  cores = 1,
) {
  const site = await readContents();
  const { interpreter, kernels: modules, core, ...deferred } = site.packs;
  const version = `${interpreter.url} ${core.url} ${language}`;
  const script = (name: string) => import(`${SITE}static/pyodide/${name}.js`).catch(notArrived);
  const [{ loadPyodide }, runtime, snapshot, [code, kernelCode, files]] = await allEnded([
    script("pyodide"),
    script("pyodide.asm"),
    readSnapshot(version),
    download([interpreter, modules, core], onProgress),
  ]);

  const pyodide: PyodideAPI = await withModule(code, () =>
    loadPyodide({
      indexURL: "data:,", // It has all that it would look for there.
      createPyodideModule: runtime.default,
      lockFileContents: site.lock,
      stdLibURL: EMPTY_ZIP, // The packs hold the standard library, already compiled.
      env: { PYTHONPATH: site.library, PYTHONDONTWRITEBYTECODE: "1" },
      fsInit: async (FS: FileSystem) => unpack(FS, core, files),
      ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
    }),
  ).catch(async (error) => {
    await dropSnapshot(); // It may be the cause.
    throw error;
  });
  for (const { placeholders } of Object.values(deferred)) {
    for (const path of placeholders) putFile(pyodide.FS, path);
  }
  if (snapshot) pyodide.runPython("import random; random.seed()");
  else {
    pyodide.runPython(`from outflank.hosts.browser.host import prepare; prepare("${language}")`);
    const memory = (pyodide as unknown as Snapshots).makeMemorySnapshot();
    setTimeout(keepSnapshot, SNAPSHOT_DELAY_MS, version, memory);
  }
  for (const buffer of [code, snapshot]) release(buffer);

  const loaded = new Map<Pack, ArrayBuffer>();
  const kernels = await loadKernels(filesOf(modules, kernelCode), mustStop, cores);
  return {
    pyodide,
    kernels,

    /** Replace a placeholder by the real file, with the rest of its pack. */
    async load(path: string) {
      if (path === HELPERS) return kernels.startHelpers();
      const [[name, pack]] = Object.entries(deferred).filter(([, { files }]) => path in files);
      // A library's import cannot be abandoned half way and run again, so all that it needs comes too.
      const wanted = name.startsWith("library-") ? [pack, deferred["standard-library"]] : [pack];
      const packs = wanted.filter((each) => each === pack || !loaded.has(each));
      for (const [n, contents] of (await download(packs, onProgress)).entries()) {
        unpack(pyodide.FS, packs[n], contents);
        loaded.set(packs[n], contents);
      }
    },

    /** Free the packs whose files have been emptied, as weights are once the kernels have them. */
    sweep() {
      for (const [pack, contents] of loaded) {
        if (Object.keys(pack.files).some((path) => pyodide.FS.stat(path).size > 0)) continue;
        release(contents);
        loaded.delete(pack);
      }
    },
  };
}

interface Snapshots {
  makeMemorySnapshot: () => Uint8Array;
}

/** Write a file, which takes over the bytes, or without any a placeholder. */
export function putFile(FS: FileSystem, path: string, bytes?: Uint8Array) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes ?? new Uint8Array(), { canOwn: true });
  FS.chmod(path, bytes ? 0o644 : PLACEHOLDER);
}

export function unpack(FS: FileSystem, pack: Pack, contents: ArrayBuffer) {
  for (const [path, bytes] of Object.entries(filesOf(pack, contents))) putFile(FS, path, bytes);
}

/**
 * Load Pyodide on code that is in memory. It has no option for that, and if its WebAssembly cannot
 * start it neither resolves nor rejects.
 */
function withModule(code: ArrayBuffer, load: () => Promise<PyodideAPI>) {
  return new Promise<PyodideAPI>((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const started = WebAssembly.instantiate(code, imports);
      started.catch(reject);
      return started;
    };
    load().then(resolve, reject);
  });
}
