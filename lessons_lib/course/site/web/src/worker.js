// Runs Python away from the page, so that the page stays quick and can end it. See explorer/page.

import { CannotStart } from "./downloads.js";
import { hasStackRoom, isStackOverflow, limitMemory } from "./limits.js";
import { loadPython, WORK_FOLDER } from "./pyodide_start.js";

const HEARTBEAT_MS = 1000;
const BROKE = "The files arrived, but this browser could not run them, perhaps because it is old or short of memory.";

let page = null;
let lastBeat = 0;

function heartbeat() {
  if (performance.now() - lastBeat < HEARTBEAT_MS) return;
  lastBeat = performance.now();
  postMessage({ alive: true });
}

async function start(files) {
  const pyodide = await loadPython(files, (download) => postMessage({ download }));
  limitMemory(pyodide, () => postMessage({ failure: "", reason: "memory" }));
  pyodide.pyimport("lessons_lib.explorer.watchdog.stack").watch_stack(hasStackRoom);
  page = pyodide
    .pyimport("lessons_lib.explorer.page.starting")
    .start(WORK_FOLDER, heartbeat, (news) => postMessage({ news }));
}

function answer(request) {
  const reply = page.answer(request);
  const [text, buffers] = reply.toJs();
  reply.destroy();
  postMessage(
    { text, buffers },
    buffers.map(({ buffer }) => buffer),
  );
}

addEventListener("message", async ({ data }) => {
  try {
    if (page) return answer(data);
    await start(data);
    postMessage({ text: "{}" });
  } catch (error) {
    console.error(error);
    if (!page) postMessage({ failure: error instanceof CannotStart ? error.message : BROKE, reason: "failed" });
    else postMessage({ failure: String(error?.message ?? error), reason: isStackOverflow(error) ? "deep" : "failed" });
  }
});
