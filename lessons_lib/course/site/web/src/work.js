// What the stored items mean: each cell's draft, attempts and levels, and which exercises are passed.

import { cellFor } from "./matching.js";
import { newKey, store } from "./store.js";

const VERDICT = /^[✓○✗] (\w+) /;

export const isOwn = (id) => id.startsWith("own-");
export const isVerdict = ({ kind, text }) => kind === "result" && VERDICT.test(text);
export const isMiss = ({ kind, text }) => kind === "result" && text.startsWith("✗");
export const isPass = ({ kind, text }) => kind === "result" && text.startsWith("✓");

// The latest verdict on each exercise, by its name. All progress is read from here.
export function verdicts(lesson) {
  const outputs = store
    .all()
    .filter((item) => item.kind === "attempt" && item.ending === "finished" && (!lesson || item.lesson === lesson))
    .flatMap((attempt) => attempt.outputs.filter(isVerdict));
  return new Map(outputs.map((output) => [output.text.match(VERDICT)[1], output]));
}

// `cells` are the lesson's own. With no `lesson`, as on the front page, nothing is stored.
export function lessonWork(lesson, cells) {
  const places = new WeakMap();
  const isHere = (item) => lesson && item.lesson === lesson;
  let latest = {};

  // Items are never moved. When a lesson changes, they are only shown somewhere else.
  function cellIdOf(item) {
    if (!places.has(item)) {
      const cell = !isOwn(item.cell) && cellFor({ id: item.cell, original: item.original }, cells);
      places.set(item, cell ? cell.id : isOwn(item.cell) ? item.cell : `own-${item.cell}`);
    }
    return places.get(item);
  }

  // Every cell asks at every key, so the whole course's items are gone through only once for each change.
  function items(wanted) {
    if (store.all() !== latest.all) latest = { all: store.all(), here: store.all().filter(isHere) };
    return latest.here.filter(wanted);
  }

  function ofCell({ id, source: original, below, added }) {
    const all = (kind) => items((item) => item.kind === kind && cellIdOf(item) === id);
    // Code that was left as the lesson gave it follows the lesson when that changes.
    const textOf = (item) => (item.source === item.original ? original : item.source);
    return {
      all,
      textOf,
      draft: () => all("draft").at(-1),

      // The latest run of this code that came to an end.
      attemptAt: (text) => all("attempt").findLast((it) => it.ending && textOf(it) === text),

      // What a visit runs. Code that has lost its cell waits to be asked, as does code from a file.
      standing: () =>
        all("attempt").findLast(
          (it) => it.ending === "finished" && it.source !== null && !it.loaded && (!isOwn(id) || it.cell === id),
        ),

      // Stores a new item, or the same one again if `parts` has its key.
      put(parts) {
        const item = { key: newKey(), time: store.now(), ...parts, lesson, cell: id, original, below, added };
        if (lesson) store.put(item);
        return item;
      },
    };
  }

  // The cells that the reader added, and one for any code whose cell has left the lesson. Oldest first.
  function ownCells() {
    const code = items((it) => "source" in it && (isOwn(it.cell) || it.source !== it.original));
    const own = code.filter((it) => isOwn(cellIdOf(it)));
    const found = new Map(own.map((it) => [cellIdOf(it), { id: cellIdOf(it), below: it.below, added: it.added }]));
    return [...found.values()].sort((a, b) => (a.added ?? 0) - (b.added ?? 0) || a.id.localeCompare(b.id));
  }

  return { ofCell, ownCells };
}

// The reader has said that code from a file may run.
export function trust(items) {
  const loaded = items.map(({ key }) => store.get(key)).filter((item) => item?.loaded);
  if (loaded.length) store.put(...loaded.map((item) => ({ ...item, loaded: false })));
}
