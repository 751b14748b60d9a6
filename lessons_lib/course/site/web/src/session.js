// Runs the cells, first those that the reader is waiting for. It gives way to their hand, and starts Python again
// when it must.

import { downloadFile } from "./files.js";
import { Ended, startPython } from "./python.js";
import { cellOnStage } from "./stage.js";
import { announce, showProgress } from "./status.js";
import { store } from "./store.js";
import { verdicts } from "./work.js";

const QUIET_MS = 1200; // how long after the reader's last move the next cell waits
const SLOW_MS = 3000; // after which a running cell can be stopped
const BY_THE_PAGE = { byReader: false };

function showDownload({ arrived, waits }) {
  if (arrived === undefined) showProgress(waits ? "Downloading more of Python…" : "");
  // In tens, or a screen reader would never stop talking.
  else if (arrived < 1) showProgress(`Downloading Python… ${10 * Math.floor(10 * arrived)}%`, arrived);
  else showProgress("Starting Python…", 1);
}

// allRun() is called when the last cell has had its turn.
export function makeSession(assets, cells, files, allRun) {
  const figures = new Map(); // from each to Python's name for it; two cells may show the same one
  let python = null;
  const early = [startPython(assets, showDownload)]; // while the page is still being put together
  early[0].ready.catch(() => {}); // `start` reports it
  let isReady = false;
  let unrun = [];
  let asked = [];
  let outdated = []; // the figures of a project, which depend on cells below them too
  let mayRenew = true;
  let hasLookedAgain = false;
  let lastMove = 0;
  let wanted = null;
  let wake = () => {};

  async function call(request, owner, { byReader } = BY_THE_PAGE) {
    const used = python;
    try {
      const reply = await used.call(request, owner);
      files.keep(reply.files ?? {}, byReader);
      return reply;
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      if (python === used) restart(error);
      return null;
    }
  }

  function showFrames(reply, cause = BY_THE_PAGE) {
    for (const [figure, name] of figures) if (reply?.frames[name]) figure.show(reply.frames[name], cause);
  }

  // The line from one figure to its explorer.
  function connect(name, figure, cell) {
    const mine = python;
    const owner = { ended: (reason) => cell.endedPython(reason, false) };
    figures.set(figure, name);
    return {
      async send(request, cause) {
        if (cause.byReader) lastMove = performance.now();
        const reply = mine === python ? await call({ call: "act", figure: name, ...request }, owner, cause) : null;
        showFrames(reply, cause);
        return reply ?? {};
      },
      isOpen: () => figures.has(figure),
      close: () => figures.delete(figure),
    };
  }

  async function run(cell) {
    const { source, seconds, isAsked } = cell.begin();
    const cause = { byReader: isAsked };
    const slow = setTimeout(() => cell.runsLong(python.stop), SLOW_MS);
    const results = [...verdicts().values()].map(({ text }) => text.split("\n")[0]);
    // A cell that runs by itself keeps its saved output until it is done, so that the page does not jump.
    const owner = { ended: (reason) => cell.endedPython(reason, true), hear: isAsked ? cell.hear : null };
    const reply = await call({ call: "run", cell: cell.id, source, seconds, room: cell.room(), results }, owner, cause);
    clearTimeout(slow);
    cell.finish(reply, connect);
    showFrames(reply, cause);
    outdated = (mayRenew && reply?.renewable) || [];
  }

  async function renew(figure) {
    const ended = () => {
      mayRenew = false; // or it would end the next Python too
    };
    showFrames(await call({ call: "renew", figure }, { ended }));
  }

  // The next cell on the way down to `goal`. One that only shows a figure can wait, as nothing below needs it.
  // That is known only of the lesson's own code.
  function nextOnTheWayTo(goal) {
    const way = cells.slice(0, cells.indexOf(goal) + 1);
    const canWait = (cell, place) => cell.onlyShows && way.slice(place).every((it) => it.isUnchanged());
    return way.find((cell, place) => unrun.includes(cell) && !canWait(cell, place)) ?? goal;
  }

  async function work(mine) {
    while (python === mine) {
      // A cell that did worse than last time may need a helper from further down, so it gets a second turn.
      if (!unrun.length && !hasLookedAgain) [unrun, hasLookedAgain] = [cells.filter((it) => it.needsSecondRun), true];
      const isBehind = unrun.length > 0 || outdated.length > 0;
      showProgress(unrun.length ? "Bringing the figures to life…" : "", 1 - unrun.length / (cells.length + 1));
      document.body.dataset.state = isBehind || asked.length ? "running" : "live";
      const wait = lastMove + QUIET_MS - performance.now();
      const goal = asked[0] ?? [wanted, cellOnStage()].find((cell) => unrun.includes(cell));
      if (goal) {
        const cell = nextOnTheWayTo(goal);
        const [wasAsked, before] = [asked.includes(cell), cell.codeInUse()];
        [unrun, asked] = [unrun, asked].map((queue) => queue.filter((other) => other !== cell));
        await run(cell);
        if (wasAsked && cell.codeInUse() !== before) {
          for (const below of cells.slice(cells.indexOf(cell) + 1)) below.retryIfMissed();
        }
      } else if (isBehind && wait <= 0) {
        await (unrun.length ? run(unrun.shift()) : renew(outdated.shift()));
      } else {
        if (!isBehind) setTimeout(allRun);
        await new Promise((done) => {
          wake = done;
          if (isBehind) setTimeout(done, wait);
        });
      }
    }
  }

  async function start() {
    showProgress("Starting Python…", 0);
    document.body.dataset.state = "starting";
    [isReady, hasLookedAgain, outdated] = [false, false, []];
    try {
      const mine = early.pop() ?? startPython(assets, showDownload);
      python = mine;
      await mine.ready;
      files.news();
      isReady = true;
      await mine.call({ call: "put", files: files.all() });
      unrun = cells.filter((cell) => cell.isRunOnVisits());
      work(mine);
    } catch (error) {
      showProgress("");
      document.body.dataset.state = "failed";
      const words = `Python could not start, so the pictures stay still. ${error.message.slice(-300)}`;
      announce(words, ["Try again", start]);
    }
  }

  function restart({ reason, culprit }) {
    culprit?.ended(reason);
    figures.clear();
    wake();
    start();
  }

  store.watch(() => {
    const changed = files.news();
    if (isReady && Object.keys(changed).length) call({ call: "put", files: changed });
  });

  return {
    start,

    ask(cell) {
      if (!asked.includes(cell)) asked = [...asked, cell];
      if (document.body.dataset.state === "failed") start();
      wake();
    },

    complete: async (question) => (isReady && (await call({ call: "complete", ...question }))?.found) || [],

    wake: () => wake(),

    // The reader is waiting for this cell's figure, so it need not wait for a quiet moment.
    hurry(cell) {
      wanted = cell;
      wake();
    },

    // From the code as it is now, and not as it was when the button appeared.
    async makeFile(name) {
      while (document.body.dataset.state !== "failed" && (!isReady || unrun.length || asked.length)) {
        await new Promise((done) => setTimeout(done, 100));
      }
      const reply = await call({ call: "make", name });
      if (!reply?.content) return announce(`${name} was not made. ${reply?.problem ?? "Your code had to be stopped."}`);
      downloadFile(name, reply.content);
      const isBehind = cells.some((cell) => cell.isBehind());
      const unrunCode = isBehind ? "Some cells have changes that you have not run. Those are not in the file." : "";
      if (reply.printed || unrunCode) announce(`${reply.printed} ${unrunCode}`.trim());
    },
  };
}
