// What a cell says about its code: the note under the editor, and the entries of its History.

import { make } from "../../../../explorer/browser/page.js";
import { isMiss, isPass, isVerdict } from "./work.js";

const ENDINGS = { stopped: "Stopped", unreadable: "Python could not read it" };

function outcome(item) {
  if (item.kind === "draft") return item.loaded ? "From a file, and not run" : "Typed, and not run";
  if (!item.ending) return item.loaded ? "From a file, and not run" : "Did not finish";
  const headlines = item.outputs.filter(isVerdict).map(({ text }) => text.split("\n")[0]);
  const failed = item.outputs.some(({ kind }) => kind === "error");
  return ENDINGS[item.ending] ?? (headlines.join(" ") || (failed ? "Ended with an error" : "Ran"));
}

// Newest first. Code that was run again with the same outcome is listed once.
export function historyEntries(work, current, bringBack) {
  const attempts = work.all("attempt");
  const ended = new Set(attempts.filter((it) => it.ending).map((it) => it.source));
  const tried = new Set(attempts.map((it) => it.source));
  const drafts = work.all("draft").filter((it) => !tried.has(it.source) && it.source !== it.original);
  const items = [...attempts.filter((it) => it.ending || !ended.has(it.source)), ...drafts];
  items.sort((a, b) => a.time - b.time);
  const distinct = new Map(items.map((item) => [JSON.stringify([item.source, outcome(item)]), item]));
  return [...distinct.values()]
    .sort((a, b) => b.time - a.time)
    .map((item) => ({
      time: item.time,
      look: item.outputs?.some(isPass) ? "passed" : "",
      ...(item.source === null
        ? { words: `${outcome(item)} Its code was not kept.` }
        : {
            words: outcome(item),
            draw: (row) => Object.assign(make("pre", "", row, item.source), { tabIndex: 0 }),
            bringBack: item.source === current ? null : () => bringBack(item),
          }),
    }));
}

// For code that the reader has not touched since the page put it in the editor. `inUse` is what Python has instead.
export function noteOn(work, about, text, inUse) {
  const draft = work.draft();
  const isOutdated = about.source && draft && draft.source !== draft.original && draft.original !== about.source;
  const changed = isOutdated ? "The lesson has changed this cell since you edited it. " : "";
  return (changed + (text === inUse ? "" : whyNotInUse(work, about, text, inUse))).trim();
}

function nameOf(cell) {
  const [line] = cell.text().match(/^def \w+/m) ?? cell.text().trim().split("\n");
  return `“${line.slice(0, 40)}”`;
}

// Code that fails may be right, if it needs a cell above that the reader has changed, or has not run.
export function noteOnCellsAbove(work, text, above) {
  if (!work.attemptAt(text)?.outputs.some((it) => isMiss(it) || it.kind === "error")) return "";
  const behind = above.find((cell) => cell.isBehind() && cell.text().trim());
  if (behind) {
    return `The cell above with ${nameOf(behind)} has code that has not been run. This cell may need it, so run that one first.`;
  }
  const isLessons = (cell) => /^def /m.test(cell.source) && !/^check\(/m.test(cell.source);
  const changed = above.findLast((cell) => isLessons(cell) && cell.codeInUse() !== cell.source);
  if (!changed) return "";
  return `You have changed the cell above with ${nameOf(changed)}. If this code relies on it, press Back to the original there.`;
}

function whyNotInUse(work, { id, source: original }, text, inUse) {
  const draft = work.draft();
  const attempt = work.all("attempt").findLast((it) => work.textOf(it) === text);
  let reason = "You have not run this code yet.";
  if (draft?.loaded) reason = "This code came from a file, and has not been run here.";
  else if (draft && !original && draft.cell !== id) reason = "This code is from an earlier version of the lesson.";
  else if (attempt?.ending === "finished") reason = "Press Run to use this code.";
  else if (attempt) reason = "This code did not finish last time.";
  if (!inUse) return reason;
  return `${reason} For now, the page uses ${inUse === original ? "the lesson's own code" : "your last run that finished"}.`;
}
