// Reads the work that version 1 of the site kept in local storage, and gives it as today's items.
//
// Its keys are sweep-and-search:1:PATH: and then one of these. Its values are JSON.
//   cells/LESSON/CELL            {source, original, results, held}
//   scenes/LESSON/CELL/N         the scene of the cell's Nth figure, as in a link
//   scenes/LESSON/CELL/original  that cell's text in the lesson
//   files/NAME                   a file, in base64

const KEY = /^sweep-and-search:1:(\/.*?):(cells|scenes|files)\/(.+)$/s;
const EDITOR = { lesson: "playground", cell: "c46b7404", original: "editor = level_editor()\neditor", figure: 0 };
const STOPPED = { kind: "error", text: "This code was stopped before it had finished." };

async function sceneOf(word) {
  const bytes = Uint8Array.from(atob(word.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function codeItems(place, { source, original = "", results, held }) {
  // Code that had lost its cell was moved to own-CELL. It gets its old place back, and so is still known to be lost.
  const cell = held === "moved" ? place.cell.replace(/^own-/, "") : place.cell;
  const code = { ...place, cell, original, source, loaded: held === "loaded" };
  const outputs = Array.isArray(results) && results.map((text) => ({ kind: "result", text: String(text) }));
  const finished = { ...code, kind: "attempt", ending: "finished", outputs };
  if (held !== "stopped") return [...(outputs ? [finished] : []), { ...code, kind: "draft" }];
  // A stopped cell kept the results of an earlier run, but not that run's code.
  return [
    ...(outputs?.length ? [{ ...finished, source: null }] : []),
    { ...code, kind: "attempt", ending: "stopped", outputs: [STOPPED] },
    { ...code, kind: "draft" },
  ];
}

// The editor kept its level only as a file.
function editorItems(content) {
  const text = atob(content);
  return /^[.#~$EPG^/\\\n]+$/.test(text)
    ? [{ ...EDITOR, kind: "level", scene: { level: text.trim().split("\n") } }]
    : [];
}

async function itemsOf({ part, name, text }, sibling) {
  const value = JSON.parse(text);
  if (part === "files") {
    const isEditors = name === "painted_level.txt" && !sibling(`cells/${EDITOR.lesson}/${EDITOR.cell}`);
    return [{ kind: "file", name, content: value }, ...(isEditors ? editorItems(value) : [])];
  }
  const [lesson, cell, figure] = name.split("/");
  const place = { lesson: decodeURIComponent(lesson), cell };
  if (part === "cells") return codeItems(place, value);
  if (figure === "original") return [];
  const original = JSON.parse(sibling(`scenes/${lesson}/${cell}/original`) ?? '""');
  return [{ ...place, kind: "level", original, figure: Number(figure), scene: await sceneOf(value) }];
}

// Version 1 kept no times. This page's own path counts as the newest, and otherwise the one with the highest number.
export async function itemsOfVersion1(local) {
  const texts = new Map(local);
  const here = new URL(".", location.href).pathname;
  const records = local
    .flatMap(([key, text]) => {
      const [, path, part, name] = key.match(KEY) ?? [];
      return path ? { key, text, path, part, name } : [];
    })
    .sort((a, b) => (a.path === here) - (b.path === here) || a.key.localeCompare(b.key, "en", { numeric: true }));
  const items = [];
  for (const record of records) {
    const sibling = (name) => texts.get(`sweep-and-search:1:${record.path}:${name}`);
    for (const [index, item] of (await itemsOf(record, sibling).catch(() => [])).entries()) {
      // With its text in the key, a record that an older site on this host goes on changing is read again.
      items.push({ ...item, key: `${record.key}/${index}/${record.text}`, time: items.length + 1 });
    }
  }
  return items;
}
