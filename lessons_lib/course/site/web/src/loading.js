// Takes in a file: a lesson's notebook, or all of a reader's work. Nothing is lost by it, and none of its code runs.

import { storedFiles } from "./files.js";
import { when } from "./history.js";
import { sameMap } from "./maps.js";
import { matchCells } from "./matching.js";
import { MAPS, textOf } from "./notebook_file.js";
import { announce } from "./status.js";
import { isItem, newKey, store } from "./store.js";
import { isOwn, trust } from "./work.js";

export const ALL_WORK = { format: "sweep-and-search work", version: 2 };
const MOST_BYTES = 100_000_000;
const UNREADABLE = "it is neither a notebook nor a file of your work, or it has been cut short";
const NOT_RUN = "None of its code has been run. Run it only if you trust the file.";

const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

async function parsed(file) {
  if (file.size > MOST_BYTES) throw new Error("it is over 100 MB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return JSON.parse(new TextDecoder(encoding).decode(bytes)) ?? {};
  } catch {
    throw new Error(UNREADABLE);
  }
}

// Each code cell, with the maps that the cell before it carries.
function piecesOf(cells) {
  return cells.flatMap((cell, at) => {
    if (cell.cell_type !== "code" || cell.metadata?.tags?.includes?.("jupyter") || !textOf(cell).trim()) return [];
    const levels = cells[at - 1]?.metadata?.[MAPS];
    return { id: String(cell.id ?? newKey()), original: textOf(cell), levels: Array.isArray(levels) ? levels : [] };
  });
}

function titleOf(cells) {
  const prose = cells.filter((cell) => cell.cell_type === "markdown").map(textOf);
  return (prose.join("\n").match(/^# +(.+)/m)?.[1] ?? "").replaceAll("\\", "").trim();
}

// Lessons have a cell or two in common, so one match proves little.
function refuseOtherLesson(title, pieces, about) {
  const shared = matchCells(pieces, about.cells).size;
  if (title === about.title ? shared : shared > Math.min(pieces.length, about.cells.length) / 2) return;
  if (!title || title === about.title) throw new Error("it is not a notebook of this lesson");
  throw new Error(`it is the notebook of “${title.slice(0, 100)}”. Open that lesson, and load it there`);
}

function loadNotebook(name, { cells }, about, page) {
  if (!Array.isArray(cells) || !cells.every((cell) => cell?.cell_type)) throw new Error(UNREADABLE);
  const pieces = piecesOf(cells);
  refuseOtherLesson(titleOf(cells), pieces, about);
  const found = matchCells(pieces, page.cells);
  const tally = { cells: 0, maps: 0, replaced: 0 };
  let above;
  for (const piece of pieces) {
    const source = piece.original;
    const id = isOwn(piece.id) ? piece.id : `own-${piece.id}`;
    const cell =
      found.get(piece) ??
      page.cells.find((it) => it.id === id || it.text() === source) ??
      page.addCell({ below: above ?? page.cells[0], id });
    // A cell that the file leaves as the lesson gave it holds no work, so the reader's work here stays.
    if (source !== cell.source && (source !== cell.text() || cell.element.hidden)) {
      tally.replaced += cell.text() !== cell.source;
      tally.cells += 1;
      cell.replace(source, { loaded: true });
      cell.work.put({ kind: "attempt", source, outputs: [], loaded: true });
    }
    for (const { figure, scene } of piece.levels.filter((it) => it?.scene?.constructor === Object)) {
      const mine = cell.work.all("level").findLast((it) => it.figure === figure);
      if (!Number.isInteger(figure) || sameMap(mine, { scene })) continue;
      tally.replaced += Boolean(mine);
      tally.maps += 1;
      cell.work.put({ kind: "level", figure, scene });
    }
    above = cell;
  }
  if (!tally.cells && !tally.maps) return announce(`${name} has no work that this page lacks.`);
  const things = [tally.cells && count(tally.cells, "cell"), tally.maps && count(tally.maps, "map")].filter(Boolean);
  const replaced = tally.replaced ? ` What you had in ${count(tally.replaced, "place")} is now in its History.` : "";
  const words = `Loaded ${things.join(" and ")} from ${name}.${replaced}`;
  if (tally.cells) announce(`${words} ${NOT_RUN}`, ["Run it", () => runLoadedCode(page)]);
  else announce(words);
}

// A file has no History, so the older of two with one name is kept under another.
function setAsideFiles(incoming) {
  const mine = storedFiles();
  return incoming.flatMap((item) => {
    const other = item.kind === "file" && mine.get(item.name);
    const older = other && other.content !== item.content && (other.time < item.time ? other : item);
    if (!older?.content) return [];
    const name = older.name.replace(/(\.[^./]*)?$/, ` (${when(older.time).replace(":", ".")})$1`);
    return mine.get(name)?.content === older.content ? [] : { ...older, key: newKey(), name };
  });
}

// What shows in each cell and on each map.
function newestByPlace(items) {
  const shown = items.filter(({ kind }) => kind === "draft" || kind === "level");
  return new Map(shown.map((it) => [[it.kind, it.lesson, it.cell].join("/"), JSON.stringify(it.source ?? it.scene)]));
}

function loadAllWork(name, { version, items }, page) {
  if (version !== ALL_WORK.version) throw new Error("it is from a newer version of this site");
  if (!Array.isArray(items) || !items.every(isItem)) throw new Error("it is damaged");
  const news = items.filter((item) => !(store.get(item.key)?.time >= item.time));
  const copies = setAsideFiles(items.filter((item) => item.kind === "file"));
  if (!news.length && !copies.length) return announce(`${name} has no work that this browser lacks.`);
  const [before, theirs] = [newestByPlace(store.all()), newestByPlace(items)];
  store.put(...copies, ...news.map((item) => ("source" in item ? { ...item, loaded: true } : item)));
  const after = newestByPlace(store.all());
  const differing = [...before].filter(([place, shown]) => theirs.has(place) && theirs.get(place) !== shown);
  const replaced = differing.filter(([place, shown]) => after.get(place) !== shown).length;
  const words = [
    `Loaded your work on ${count(new Set(news.flatMap(({ lesson }) => lesson ?? [])).size, "lesson")} from ${name}.`,
    replaced && `The file was newer in ${count(replaced, "place")}. What you had there is now in History.`,
    differing.length > replaced &&
      `This browser was newer in ${count(differing.length - replaced, "place")}. The file's work there is in History.`,
    copies.length && `An older file is kept as ${copies.map((it) => it.name).join(", ")}.`,
    NOT_RUN,
  ];
  announce(words.filter(Boolean).join(" "), [
    "Run it",
    () => {
      runLoadedCode(page);
      trust(news);
    },
  ]);
}

function runLoadedCode(page) {
  for (const cell of page.cells.filter((it) => it.hasLoadedCode())) cell.runLoadedCode();
}

export function offerLoadedCode(page) {
  if (!page.cells.some((cell) => cell.hasLoadedCode())) return;
  const words = "Some code on this page came from a file, and has not been run. Run it only if you trust that file.";
  announce(words, ["Run it", () => runLoadedCode(page)]);
}

export async function load(file, about, page) {
  try {
    const content = await parsed(file);
    if (content.format === ALL_WORK.format) loadAllWork(file.name, content, page);
    else if (about.lesson) loadNotebook(file.name, content, about, page);
    else throw new Error(content.cells ? "a notebook is loaded on the page of its lesson" : UNREADABLE);
  } catch (error) {
    announce(`${file.name} was not loaded: ${error.message}.`);
  }
}
