// Keeps the items of a reader's work. docs/site.md describes them.
//
// They live in IndexedDB, which has room, and which Moodle does not clear. It is slow to confirm a write, so each item
// also waits in local storage until then. A tab that is closed at once therefore loses nothing.

import { createStore, entries, setMany } from "idb-keyval";
import { itemsOfVersion1 } from "./version_1.js";

const NAME = "sweep-and-search";
const WAITING = `${NAME}:2:`;

const isText = (value) => typeof value === "string";
const isOutput = (output) => isText(output?.kind) && isText(output.text);
const hasPlace = ({ lesson, cell, original }) => [lesson, cell, original].every(isText);
const KINDS = {
  draft: (item) => hasPlace(item) && isText(item.source),
  attempt: (item) =>
    hasPlace(item) && isText(item.source ?? "") && Array.isArray(item.outputs) && item.outputs.every(isOutput),
  level: (item) => hasPlace(item) && Number.isInteger(item.figure) && item.scene?.constructor === Object,
  choice: (item) => [item.lesson, item.question, item.answer].every(isText),
  file: (item) => isText(item.name) && isText(item.content ?? ""),
};

export const isItem = (item) =>
  isText(item?.key) && Number.isFinite(item.time) && Object.hasOwn(KINDS, item.kind) && KINDS[item.kind](item);

export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// A browser may refuse any use of its storage.
function unlessRefused(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const listeners = [];
const troubleListeners = [];
const unsaved = new Set();
const channel = new BroadcastChannel(NAME);
const database = createStore(NAME, "work");
let items = new Map();
let inOrder = null; // the items, oldest first
let notInDatabase = [];
let hasAskedToPersist = false;

async function read() {
  const local = unlessRefused(() => Object.entries(localStorage));
  const stored = await unlessRefused(() => entries(database))?.catch(() => null);
  const known = new Map(stored?.filter(([, item]) => isItem(item)));
  const waiting = (local ?? [])
    .filter(([key]) => key.startsWith(WAITING))
    .map(([, text]) => unlessRefused(() => JSON.parse(text)));
  const older = (await itemsOfVersion1(local ?? [])).filter(({ key }) => !known.has(key));
  const more = [...older, ...waiting].filter(isItem); // a damaged item stays where it is, and is passed over
  for (const item of more) known.set(item.key, item);
  for (const key of unsaved) known.set(key, items.get(key));
  items = known;
  notInDatabase = more.map(({ key }) => key);
  if (!local && !stored) for (const warn of troubleListeners) warn(true);
}

function askBeforeLeaving(event) {
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
}

// The listener is there only when it is needed, as it keeps a page out of some browsers' Back cache.
function guardUnsavedWork() {
  if (unsaved.size) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}

async function moveToDatabase(keys) {
  const batch = keys.map((key) => [key, items.get(key)]);
  try {
    await setMany(batch, database);
    for (const [key] of batch.filter(([key, item]) => items.get(key) === item)) {
      unlessRefused(() => localStorage.removeItem(WAITING + key));
      unsaved.delete(key);
    }
  } catch {
    notInDatabase.push(...keys);
  }
  guardUnsavedWork();
  for (const warn of troubleListeners) warn(keys.some((key) => unsaved.has(key)));
}

function changed() {
  inOrder = null;
  for (const listener of listeners) listener();
}

export const store = {
  // Reads, and writes nothing.
  async open() {
    await read();
    channel.onmessage = ({ data }) => {
      for (const item of data.filter(isItem)) items.set(item.key, item);
      changed();
    };
    // The Back button may show a page as it was left, and that page has missed everything since.
    addEventListener("pageshow", (event) => event.persisted && read().then(changed));
  },

  get: (key) => items.get(key),

  // Oldest first. It is the same list until something changes.
  all() {
    inOrder ??= [...items.values()].sort((a, b) => a.time - b.time);
    return inOrder;
  },

  // Later than any item, even if this computer's clock is behind another's.
  now: () => Math.max(Date.now(), (store.all().at(-1)?.time ?? 0) + 1),

  put(...batch) {
    for (const item of batch) {
      items.set(item.key, item);
      try {
        localStorage.setItem(WAITING + item.key, JSON.stringify(item));
        unsaved.delete(item.key);
      } catch {
        unlessRefused(() => localStorage.removeItem(WAITING + item.key));
        unsaved.add(item.key);
      }
    }
    guardUnsavedWork();
    moveToDatabase([...new Set([...batch.map(({ key }) => key), ...notInDatabase.splice(0)])]);
    channel.postMessage(batch);
    if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    hasAskedToPersist = true;
    changed();
  },

  // After any change, here or in another tab.
  watch: (listener) => listeners.push(listener),

  // warn(failed) is called after each try at storing.
  watchTrouble: (warn) => troubleListeners.push(warn),

  // The reader has it all in a file, so there is no need to ask before leaving.
  downloaded: () => removeEventListener("beforeunload", askBeforeLeaving),
};
