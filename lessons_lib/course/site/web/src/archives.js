// Python's files come in archives, which build/packing.py writes.

import { unzipSync } from "fflate";
import { ZSTDDecoder } from "zstddec";

const zstd = new ZSTDDecoder();

// The decoder fetches its own code from a data: address, which a host's policy may forbid.
export function prepareToUnpack() {
  const { fetch } = globalThis;
  globalThis.fetch = async (data) => new Response(Uint8Array.from(atob(data.split(",")[1]), (it) => it.charCodeAt(0)));
  const prepared = zstd.init();
  globalThis.fetch = fetch;
  return prepared;
}

// Both give each file's content by its path, and throw if the archive is damaged.
export const fromZip = (bytes) => unzipSync(bytes);
export const fromArchive = (bytes) => fromZip(zstd.decode(bytes));

export function putFiles(FS, files, folder = "") {
  const folders = new Set();
  for (const [name, content] of Object.entries(files)) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(parent)) FS.mkdirTree(parent);
    folders.add(parent);
    FS.writeFile(path, content, { canOwn: true });
  }
}
