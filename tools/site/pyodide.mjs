// Runs a Python script under Pyodide, which sees two folders as /staged and /compiled.
// Arguments: Pyodide's folder, those two, and the script.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [home, staged, compiled, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
// The columns in tracebacks are a sixth of byte code.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/staged", staged);
pyodide.mountNodeFS("/compiled", compiled);
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message); // Node would quote all of Pyodide, which is one line.
  process.exitCode = 1;
}
