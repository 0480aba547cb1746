// Both players of site_match.py, in one process. Reads a request a line, and answers each.
// Arguments: the site's folder, Pyodide's, and Egaroucid's.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";

const [site, pyodideFolder, egaroucidFolder] = process.argv.slice(2);

// Every clock, Python's and the kernels' included, counts processor time, which load does not spoil.
performance.now = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
};

async function loadOurs() {
  const { filesOf, loadKernels, unpack } = await import(pathToFileURL(`${site}/static/python.js`));
  const { library, packs } = JSON.parse(readFileSync(`${site}/site.json`));
  const read = (pack) => new Uint8Array(gunzipSync(readFileSync(`${site}/${pack.url}`))).buffer;
  const { interpreter, kernels, ...files } = packs;
  const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
  const pyodide = await loadPyodide({ env: { PYTHONPATH: library } });
  for (const pack of Object.values(files)) unpack(pyodide.FS, pack, read(pack));
  pyodide.globals.set("kernels", await loadKernels(filesOf(kernels, read(kernels)), () => false));
  return pyodide.runPython(`
from outflank import Limit, Position
from outflank.hosts.browser.host import TABLE_MB, WasmEngine
engine = WasmEngine(kernels, TABLE_MB)

def think(board, clock):
    if not board:
        return engine.clear()
    return str(engine.analyse(Position.parse(board), Limit(clock=clock)).move)
think`);
}

async function loadEgaroucid() {
  const wasmBinary = readFileSync(`${egaroucidFolder}/ai.wasm`);
  const Module = { wasmBinary, noInitialRun: true, print() {}, printErr() {} };
  const ready = new Promise((resolve) => Object.assign(Module, { onRuntimeInitialized: resolve }));
  const script = readFileSync(`${egaroucidFolder}/ai.js`, "utf8");
  const run = new Function("Module", "require", "__dirname", script);
  run(Module, createRequire(import.meta.url), egaroucidFolder);
  await ready;
  Module._init_ai(Module._malloc(4));
  const squares = Module._malloc(4 * 64);
  return (board, level) => {
    const codes = [...board.slice(0, 64)].map((cell) => "XO".indexOf(cell));
    Module.HEAP32.set(codes, squares / 4);
    const square = Math.floor(Module._ai_js(squares, level, "XO".indexOf(board[65])) / 1000);
    return `${"abcdefgh"[square % 8]}${1 + (square >> 3)}`;
  };
}

const players = { ours: await loadOurs(), egaroucid: await loadEgaroucid() };
for await (const line of createInterface({ input: process.stdin })) {
  const [player, board, limit] = JSON.parse(line);
  const began = performance.now();
  const move = players[player](board, limit);
  console.log(JSON.stringify([move, (performance.now() - began) / 1000]));
}
