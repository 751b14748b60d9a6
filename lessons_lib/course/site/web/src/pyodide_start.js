// Starts Pyodide from files that are fetched here. Its own loader waits for ever if a download fails.

import { CannotStart, download, TOO_OLD } from "./downloads.js";

const ZIP_ENDING = 22; // bytes, which begin with the mark
const ZIP_MARK = "PK\x05\x06";

function isTooOld() {
  if (this) return true; // an old Firefox starts a plain worker in place of a module
  try {
    Function("class A { static {} }"); // Pyodide has one of these, which an old Safari cannot read
  } catch (error) {
    if (error instanceof SyntaxError) return true;
  }
  return !globalThis.WebAssembly?.Tag; // which came with exceptions
}

async function asZip(_, arriving) {
  const bytes = await arriving;
  if (!String.fromCharCode(...bytes.subarray(-ZIP_ENDING)).startsWith(ZIP_MARK)) throw new Error("The zip has no end");
  return bytes;
}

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

async function startPyodide(runtime, get) {
  const [module, library, createPyodideModule, loadPyodide, lockFileContents] = await Promise.all([
    get(`${runtime}pyodide.asm.wasm`, asWasm),
    get(`${runtime}python_stdlib.zip`, asZip),
    get(`${runtime}pyodide.asm.js`, asExport("default")),
    get(`${runtime}pyodide.js`, asExport("loadPyodide")),
    get(`${runtime}pyodide-lock.json`, (response) => response.json()),
  ]);
  // The loader has no option that takes the first two, so it gets them from the functions that it calls.
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (address) => new Response(String(address).endsWith(".zip") ? library : null);
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), reject);
    const options = { indexURL: runtime, packageBaseUrl: runtime, createPyodideModule, lockFileContents };
    loadPyodide(options).then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

// `zips` gives the folder in which to unpack each address.
export async function loadPython(runtime, zips, onProgress) {
  if (isTooOld()) throw new CannotStart(TOO_OLD);
  const get = (address, use) => download(address, use, { onProgress });
  const downloads = Object.keys(zips).map((address) => get(address, asZip));
  const [pyodide, ...contents] = await Promise.all([startPyodide(runtime, get), ...downloads]);
  for (const [index, extractDir] of Object.values(zips).entries()) {
    onProgress();
    pyodide.unpackArchive(contents[index], "zip", { extractDir });
  }
  return pyodide;
}
