// One code cell. Its draft is kept as the reader types, and each Run adds an attempt. Nothing else writes.

import { make, setText } from "../../../../explorer/browser/page.js";
import { historyEntries, noteOn, noteOnCellsAbove } from "./cell_words.js";
import { makeEditor } from "./editor.js";
import { makeHistory } from "./history.js";
import { makeOutputs, storable } from "./outputs.js";
import { putOnStage, stageRoom } from "./stage.js";
import { newKey } from "./store.js";
import { showValuesOf } from "./values.js";
import { isMiss, isOwn, isVerdict, trust } from "./work.js";

// In a browser the watchdog allows three times these. A lesson's own measurements may be slow on an old phone.
const SECONDS = { edited: 7, original: 60 };
const ENDED = {
  silent:
    "The code was still running after a few seconds, so it was stopped. Can each of its loops end? Is a number huge?",
  stopped: "You stopped the code.",
  deep: "The code, or its data, was nested too deeply for this browser. Use a loop for an input this large.",
  memory: "The code used too much memory, so it was stopped. Does a list grow without end?",
  failed: "The code broke Python.",
};

const gist = (outputs) =>
  String(outputs.map((it) => (isVerdict(it) ? it.text[0] : it.kind === "error" ? "!" : "")).filter(Boolean));

// `about` has the cell's id and its original source.
export function makeCell(element, about, page) {
  const { id, source: original } = about;
  const work = page.work.ofCell(about);
  const storedText = (draft = work.draft()) => (draft ? work.textOf(draft) : original);
  const standingText = (attempt = work.standing()) => (attempt ? work.textOf(attempt) : original);

  const code = element.querySelector(".code") ?? make("div", "code", element);
  const fold = "folded" in element.dataset ? make("details", "fold", element) : null;
  if (fold) make("summary", "", fold, "The code").after(code);
  element.prepend(fold ?? code);
  code.replaceChildren();
  const label = isOwn(id) ? "Python code, a cell of your own" : `Python code, cell ${page.cells.length + 1}`;
  const editor = makeEditor(code, storedText(), label, { run: ask, typed, askPython: page.complete });
  const note = make("div", "cell-note", code);
  const bar = make("div", "cell-bar", code);
  const button = (words, use, look = "") => Object.assign(make("button", look, bar, words), { onclick: use });
  button("Add a cell below", () => page.addCell({ below: cell }).focus(), "quiet");
  const history = makeHistory(bar, code, () => historyEntries(work, editor.text(), bringBack));
  const backButton = isOwn(id) ? button("Remove", remove) : button("Back to the original", goBack);
  const stopButton = button("Stop", null);
  button("Run", ask, "run");
  const outputs = makeOutputs(element, about, work, page, hurry);

  let draftKey = newKey(); // a new one for each stretch of typing, so that no tab or visit writes over another's
  let followed = work.draft();
  let asked = null; // the attempt that waits for its turn
  let running = null;
  let isWanted = false;
  let trouble = []; // why Python was started again, if no attempt says so
  const hangs = new Set(); // code that had to be stopped on this visit
  let inUse = standingText(); // the code that Python has, or will have when its turn comes
  let described = editor.text(); // the code that the words under the cell are about
  let ran = work.attemptAt(described)?.outputs.some(isVerdict) ? null : original; // the code that made the outputs

  // A long measurement keeps its saved result until it is asked for, unless the reader has work in it.
  const isPutOff = () => "slow" in element.dataset && !isWanted && inUse === original && !work.all("level").length;

  function refresh() {
    const text = editor.text();
    if (text === ran) described = text;
    const changed = text !== described;
    outputs.present(trouble, described === ran ? null : (work.attemptAt(described)?.outputs ?? []), changed);
    const words = changed ? "You have changed the code. Press Run to try it." : noteOn(work, about, text, inUse);
    const isBusy = asked || running?.attempt;
    setText(note, running?.long ? "Still running…" : isBusy ? "" : words || noteOnCellsAbove(work, text, cellsAbove()));
    if (fold && text !== original) fold.open = true; // the reader's own code is never hidden from them
    backButton.hidden = !isOwn(id) && text === original;
    stopButton.hidden = !running?.long;
    history.button.hidden = !work.draft() && !work.all("attempt").length;
    history.refresh();
    element.hidden = Boolean(work.draft()?.removed);
  }

  // While a cell is being made it is not in the list yet, and all the others are above it.
  function cellsAbove() {
    const place = page.cells.findIndex((it) => it.id === id);
    return page.cells.slice(0, place < 0 ? undefined : place);
  }

  function typed() {
    work.put({ kind: "draft", key: draftKey, source: editor.text() });
    refresh();
  }

  // What was in the editor stays in History.
  function replace(source, more = {}) {
    draftKey = newKey();
    work.put({ kind: "draft", source, ...more });
  }

  function ask() {
    element.setAttribute("aria-busy", "true");
    isWanted = true;
    asked = work.put({ kind: "attempt", source: editor.text(), outputs: [] });
    trouble = [];
    refresh();
    page.ask(cell);
  }

  // Under a long cell, the verdict may be off the screen. A reader who has moved on is left where they are.
  function pointToVerdict() {
    const verdict = outputs.verdict();
    verdict?.setAttribute("role", "alert"); // for a screen reader
    const { top, bottom } = code.getBoundingClientRect();
    if (!verdict || !code.contains(document.activeElement) || bottom < 0 || top > innerHeight) return;
    verdict.scrollIntoView({ block: "nearest" });
    putOnStage(cell);
  }

  function hurry() {
    if (isPutOff()) {
      element.setAttribute("aria-busy", "true");
      page.ask(cell);
    }
    isWanted = true;
    page.hurry(cell);
  }

  function goBack() {
    replace(original);
    ask();
  }

  function bringBack(item) {
    replace(item.source, { loaded: item.loaded });
    if (item.ending === "finished" && !item.loaded) ask();
  }

  function remove() {
    replace(editor.text(), { removed: true });
    page.removed(cell);
  }

  const cell = {
    ...about,
    element,
    work,
    text: editor.text,
    focus() {
      if (fold) fold.open = true;
      editor.focus();
    },
    figures: outputs.figures,
    shownFigures: outputs.shownFigures,
    room: () => stageRoom() ?? { width: Math.floor(element.clientWidth) },
    hurry,
    replace,
    hear: outputs.hear,
    // A solution waits, since it would replace an answer.
    isRunOnVisits: () => !element.hidden && !("waits" in element.dataset) && !isPutOff(),
    isUnchanged: () => inUse === original,
    onlyShows: "onlyShows" in element.dataset,
    codeInUse: () => inUse,
    isBehind: () => (cell.isRunOnVisits() || isPutOff()) && editor.text() !== inUse,
    needsSecondRun: false,

    // What belongs under its present text in a notebook, or null if that is what the lesson saved.
    results() {
      const attempt = work.attemptAt(editor.text());
      if (editor.text() === original && !attempt?.outputs.some(isVerdict)) return null;
      return attempt?.outputs ?? [];
    },

    // The stored work has changed, perhaps in another tab.
    follow() {
      const draft = work.draft();
      if (draft !== followed && draft?.key !== draftKey && editor.text() !== storedText(draft)) {
        editor.replace(storedText(draft));
        [draftKey, described, trouble] = [newKey(), editor.text(), []];
        if (running) running.isOvertaken = true;
      }
      followed = draft;
      outputs.follow();
      refresh();
    },

    // Whether a file has brought code that is newer than any of the reader's runs here.
    hasLoadedCode: () => Boolean(work.all("attempt").at(-1)?.loaded) && !element.hidden,

    runLoadedCode() {
      const isUntried = !work.all("attempt").at(-1).ending;
      trust([...work.all("attempt"), ...work.all("draft")]);
      if (isUntried) ask();
      else if (cell.isRunOnVisits()) page.ask(cell);
    },

    // The reader has run new code above, which may be what this answer lacked.
    retryIfMissed() {
      const attempt = work.standing();
      if (!asked && attempt?.outputs.some(isMiss) && work.textOf(attempt) === editor.text()) ask();
    },

    begin() {
      const source = asked?.source ?? [standingText(), original, ""].find((text) => !hangs.has(text));
      running = { attempt: asked, source, isOvertaken: source !== editor.text() && described === editor.text() };
      asked = null;
      return { source, seconds: source === original ? SECONDS.original : SECONDS.edited, isAsked: !!running.attempt };
    },

    runsLong(stop) {
      running.long = true;
      stopButton.onclick = stop;
      refresh();
    },

    // Python has been ended, while it ran this cell or drew one of its figures.
    endedPython(reason, wasRunning) {
      const error = { kind: "error", text: `${ENDED[reason]} Python was started again.` };
      if (wasRunning && running.source) hangs.add(running.source);
      if (wasRunning && running.attempt) running.stoppedWith = [...outputs.printedSoFar(), error];
      else trouble = [error];
      refresh();
    },

    // `reply` is null if Python was ended.
    finish(reply, connect) {
      const { attempt, source, isOvertaken, stoppedWith } = running;
      running = null;
      outputs.endNews();
      if (!reply && attempt && !stoppedWith) {
        // Other code had ended Python before this could start.
        asked ??= attempt;
        return page.ask(cell);
      }
      if (!asked) element.removeAttribute("aria-busy");
      const isSaved = reply?.needs && source === original;
      if (isSaved) outputs.showSaved(reply.needs);
      else if (reply) outputs.show(reply, (name, figure) => connect(name, figure, cell));
      if (reply || attempt) ran = reply ? source : null;
      if (reply?.ending === "finished") inUse = source;
      if (reply) showValuesOf(reply.file, (lines) => editor.showValues(editor.text() === source ? lines : []));
      const words = reply?.outputs.map(({ text, figure }) => text ?? reply.frames[figure]?.error);
      editor.markErrorIn(words?.join("\n") ?? "");
      if (attempt && !isOvertaken) described = source;
      if (attempt) {
        const kept = isSaved ? [] : (stoppedWith ?? storable(reply));
        work.put({ ...attempt, ending: reply?.ending ?? "stopped", outputs: kept });
      }
      const before = !attempt && reply?.ending === "finished" && !isSaved && work.attemptAt(source);
      cell.needsSecondRun = Boolean(before) && gist(before.outputs) !== gist(reply.outputs);
      refresh();
      if (attempt) pointToVerdict();
    },
  };
  refresh();
  return cell;
}
