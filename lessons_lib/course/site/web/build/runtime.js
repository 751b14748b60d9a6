// Writes Pyodide and numpy to out/. They change only when a pin does.

import { copyFileSync, mkdirSync } from "node:fs";
import { pack } from "./packing.js";

const PYODIDE = "node_modules/pyodide";

mkdirSync("out");
copyFileSync(`${PYODIDE}/pyodide.asm.wasm`, "out/pyodide.asm.wasm");
// Not every web server knows that .mjs is JavaScript.
for (const name of ["pyodide", "pyodide.asm"]) copyFileSync(`${PYODIDE}/${name}.mjs`, `out/${name}.js`);
await pack("pack_runtime");
