// Starts Pyodide from files that are fetched here. Its own loader waits for ever if a download fails.

import { zipSync } from "fflate";
import { fromArchive, fromZip, prepareToUnpack, putFiles } from "./archives.js";
import { CannotStart, download, downloadNow, TOO_OLD } from "./downloads.js";

export const WORK_FOLDER = "/home/pyodide/work";

function isTooOld() {
  if (this) return true; // an old Firefox starts a plain worker in place of a module
  try {
    Function("class A { static {} }"); // Pyodide has one of these, which an old Safari cannot read
  } catch (error) {
    if (error instanceof SyntaxError) return true;
  }
  return !globalThis.WebAssembly?.Tag; // which came with exceptions
}

const asFiles = (read) => async (_, bytes) => read(await bytes);

// Only a response of the right type is compiled as it arrives, and kept compiled for the next page.
async function asWasm(response, bytes) {
  const isLabelled = response.headers.get("Content-Type") === "application/wasm";
  return isLabelled ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await bytes);
}

const asExport = (name) => async (response, bytes) => {
  const copy = URL.createObjectURL(new Blob([await bytes], { type: "text/javascript" }));
  const module = await import(copy).catch(() => import(response.url)); // a host's policy may forbid the copy
  URL.revokeObjectURL(copy);
  if (!module[name]) throw new Error(`The module has no ${name}`);
  return module[name];
};

function startPyodide(runtime, module, createPyodideModule, loadPyodide, fsInit) {
  // The loader fetches the module and a zip of the standard library, and has no option that takes them instead.
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  return new Promise((resolve, reject) => {
    globalThis.fetch = async () => new Response(zipSync({}));
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), reject);
    const lockFileContents = { info: { abi_version: "2026_0" }, packages: {} };
    const options = { indexURL: runtime, packageBaseUrl: runtime, createPyodideModule, lockFileContents, fsInit };
    loadPyodide({ ...options, env: { PYTHONPATH: "/lib/python3.14" } }).then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

// `tell(news)` hears what share of the files has `arrived`, and when Python `waits` for the rest of its modules.
export async function loadPython({ runtime, library, work, bytes }, tell) {
  if (isTooOld()) throw new CannotStart(TOO_OLD);
  await prepareToUnpack();
  const arrived = new Map();
  const get = (address, use) =>
    download(address, use, {
      onProgress(length) {
        arrived.set(address, length);
        tell({ arrived: [...arrived.values()].reduce((a, b) => a + b) / bytes });
      },
    });
  const [module, createPyodideModule, loadPyodide, python, ours, theirs] = await Promise.all([
    get(`${runtime}pyodide.asm.wasm`, asWasm),
    get(`${runtime}pyodide.asm.js`, asExport("default")),
    get(`${runtime}pyodide.js`, asExport("loadPyodide")),
    get(`${runtime}python.bin`, asFiles(fromArchive)),
    get(library, asFiles(fromArchive)),
    get(work, asFiles(fromZip)),
  ]);
  const pyodide = await startPyodide(runtime, module, createPyodideModule, loadPyodide, (FS) => {
    putFiles(FS, { ...python, ...ours });
    FS.mkdirTree(WORK_FOLDER);
    putFiles(FS, theirs, WORK_FOLDER);
  });
  pyodide.pyimport("sitecustomize").later_modules.fetch = () => {
    tell({ waits: true });
    const rest = downloadNow(`${runtime}rest.bin`, fromArchive);
    if (rest) putFiles(pyodide.FS, rest);
    tell({ waits: false });
    return Boolean(rest);
  };
  return pyodide;
}
