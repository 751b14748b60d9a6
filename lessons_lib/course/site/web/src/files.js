// The files that the reader's Python has written, such as levels. Contents are base64.

import { download } from "../../../../explorer/browser/page.js";
import { store } from "./store.js";

export const toBase64 = (bytes) =>
  btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));

export function downloadFile(name, content) {
  download(
    Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)),
    name.split("/").at(-1),
  );
}

// Returns each file's newest item, by name. A deleted file's has no content.
export const storedFiles = () =>
  new Map(
    store
      .all()
      .filter(({ kind }) => kind === "file")
      .map((item) => [item.name, item]),
  );

export function makeFiles() {
  const inPython = new Map();
  let followed = new Map();
  const listeners = [];

  // The stored files that Python has not been given yet.
  function news() {
    const [before, now] = [followed, storedFiles()];
    followed = now;
    const fresh = [...now.values()].filter((it) => it !== before.get(it.name) && it.content !== inPython.get(it.name));
    for (const { name, content } of fresh) inPython.set(name, content);
    return Object.fromEntries(fresh.map(({ name, content }) => [name, content]));
  }

  return {
    news,
    all: () => Object.fromEntries([...inPython].filter(([, content]) => content !== null)),
    watch: (listener) => listeners.push(listener),

    // What a cell writes by itself, as the page opens, must not replace what the reader stored.
    keep(changed, byReader) {
      const files = Object.entries(changed);
      if (!files.length) return;
      for (const [name, content] of files) inPython.set(name, content);
      const time = store.now();
      if (byReader)
        store.put(...files.map(([name, content]) => ({ kind: "file", key: `file/${name}`, name, content, time })));
      for (const listener of listeners) listener();
    },
  };
}
