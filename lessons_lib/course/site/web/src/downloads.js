// Fetches one of Python's files, or says in one sentence why it cannot.

const LONGEST_WAIT_MS = 120_000;
const realFetch = fetch; // pyodide_start.js stands in for it for a moment

// Its message is for the reader.
export class CannotStart extends Error {}

export const TOO_OLD =
  "This browser is too old or has WebAssembly turned off: Python needs Chrome 112, Firefox 114, Safari 16.4 or newer.";

// Resolves to what `use(response, bytes)` makes of the file. `bytes` is a promise, so work can begin before it is whole.
export function download(address, use, { cache = "default", onProgress = () => {} }) {
  // The browser's cache may hold a bad copy, which the second try replaces.
  return attempt(address, cache, use, onProgress).catch(() => attempt(address, "reload", use, onProgress));
}

// For Python's `import`, which cannot wait for a promise. Returns what `use(bytes)` makes of the file, or null.
export function downloadNow(address, use) {
  for (const headers of [{}, { "Cache-Control": "no-cache" }]) {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", address, false);
      for (const header of Object.entries(headers)) request.setRequestHeader(...header);
      Object.assign(request, { responseType: "arraybuffer", timeout: LONGEST_WAIT_MS }).send();
      return use(new Uint8Array(request.response));
    } catch (error) {
      if (error.name === "TimeoutError") break;
    }
  }
  return null;
}

async function attempt(address, cache, use, onProgress) {
  const file = `the file ${address.split("/").pop()}`;
  const refuse = (words) => Promise.reject(new CannotStart(words));
  const lost = () => refuse(`The connection failed before ${file} arrived.`);
  const response = await realFetch(address, { cache }).catch(lost);
  if (response.status === 404) return refuse(`The site does not have ${file}, so reload the page or tell its owner.`);
  if (!response.ok) return refuse(`The site refused to send ${file} (error ${response.status}).`);
  const bytes = read(response.clone(), onProgress).catch(lost);
  const [arrived, used] = await Promise.allSettled([bytes, (async () => use(response, bytes))()]);
  if (arrived.reason) throw arrived.reason;
  if (/^\s*</.test(new TextDecoder().decode(arrived.value.subarray(0, 1000)))) {
    return refuse(`A web page came in place of ${file}, so you may need to log in to the site or the network.`);
  }
  if (used.status === "fulfilled") return used.value;
  console.error(used.reason);
  return refuse(`The site sent ${file}, but it is incomplete or damaged.`);
}

async function read(response, onProgress) {
  const [reader, parts] = [response.body.getReader(), []];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    length += part.value.length;
    onProgress(length);
  }
  const bytes = new Uint8Array(length);
  let filled = 0;
  for (const part of parts) {
    bytes.set(part, filled);
    filled += part.length;
  }
  return bytes;
}
