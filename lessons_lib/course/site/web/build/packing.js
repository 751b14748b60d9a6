// Bytecode compiled ahead saves seconds on every page. Only Pyodide's own Python can write it.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Calls one of packing.py's functions, in the current folder.
export async function pack(job) {
  // Without the column of each instruction, the bytecode is a tenth smaller. Line numbers stay.
  const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/folder", process.cwd());
  pyodide.FS.chdir("/folder");
  pyodide.runPython(`${readFileSync(new URL("packing.py", import.meta.url))}\n${job}()`);
}
