// One worker, and the calls that wait for it. A worker that falls silent in the middle of a call is ended.

import { download, TOO_OLD } from "./downloads.js";

const SILENT_SECONDS = 12;
const STALLED_SECONDS = 60; // while Python starts, when every byte that arrives breaks the silence
const STALLED = "The download stopped, and nothing has arrived for a minute.";
const NO_WORKER = "The browser could not run the file that starts Python, which may be damaged or blocked.";

// Why a call got no answer: "silent", "stopped", "deep", "memory" or "failed". `culprit` is whatever the call that was
// running was made for. If Python never started, the message is a sentence for the reader.
export class Ended extends Error {
  constructor(reason, culprit, detail = "") {
    super(detail);
    Object.assign(this, { reason, culprit });
  }
}

// `onDownload(news)` is told what pyodide_start.js says of its downloads.
export function startPython(assets, onDownload = () => {}) {
  const address = (name) => new URL(assets[name], location.href).href;
  const waiting = [];
  let worker = null;
  let ended = null;
  let started = false;
  let silence = 0;
  let isDownloading = false; // in the middle of a call, which has a time limit of its own

  // Seconds are counted, and not read from a clock, so that a laptop's sleep is not held against the code.
  const watch = setInterval(() => {
    silence = waiting.length && !isDownloading ? silence + 1 : 0;
    if (started && silence > SILENT_SECONDS) end("silent");
    if (silence > STALLED_SECONDS) {
      end("failed", STALLED);
      fetchWorker(); // an empty copy of it is silent too
    }
  }, 1000);

  function end(reason, detail) {
    ended ??= new Ended(reason, waiting[0]?.owner, detail);
    worker?.terminate();
    clearInterval(watch);
    for (const { reject } of waiting.splice(0)) reject(ended);
  }

  function post(message, owner) {
    if (ended) return Promise.reject(ended);
    worker.postMessage(message);
    return new Promise((resolve, reject) => waiting.push({ resolve, reject, owner }));
  }

  // The browser does not say why a worker did not load. Fetching its file tells, and replaces a bad copy in the cache.
  function fetchWorker() {
    download(address("worker.js"), () => NO_WORKER, { cache: "reload" })
      .catch((error) => error.message)
      .then((words) => end("failed", words));
  }

  try {
    worker = new Worker(address("worker.js"), { type: "module" });
  } catch {
    end("failed", globalThis.Worker ? NO_WORKER : TOO_OLD);
  }
  worker?.addEventListener("error", (event) => (started ? end("failed", event.message) : fetchWorker()));
  worker?.addEventListener("message", ({ data }) => {
    silence = 0;
    if (ended) return;
    if ("failure" in data) return end(data.reason, data.failure);
    if (data.alive) return;
    if (data.download) {
      isDownloading = data.download.waits;
      return onDownload(data.download);
    }
    if (data.news) return waiting[0].owner?.hear?.(JSON.parse(data.news));
    started = true;
    const withBuffers = (key, value) => (key === "numbers" ? data.buffers[value.buffer] : value);
    waiting.shift().resolve(JSON.parse(data.text, withBuffers));
  });

  return {
    ready: post({
      runtime: address("runtime"),
      library: address("library.bin"),
      work: address("work.zip"),
      bytes: assets.bytes,
    }),
    call: (request, owner) => post(JSON.stringify(request), owner),
    stop: () => end("stopped"),
  };
}
