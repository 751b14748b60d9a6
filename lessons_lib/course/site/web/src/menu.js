// The buttons that move a reader's work, and the warnings that it may not be kept.

import { download, make } from "../../../../explorer/browser/page.js";
import { downloadFile } from "./files.js";
import { ALL_WORK, load } from "./loading.js";
import { passesLeftOut, withPictures, withWork } from "./notebook_file.js";
import { announce } from "./status.js";
import { store } from "./store.js";

const NOT_KEPT =
  "This browser will not store your work, or its storage is full. What you change now is lost when you leave, " +
  "unless you download it.";

function downloadAllWork() {
  download(JSON.stringify({ ...ALL_WORK, items: store.all() }), "sweep-and-search-work.json");
  store.downloaded();
}

export function warnIfNotKept() {
  let hasWarned = false; // so that a closed notice does not come back at each key
  store.watchTrouble((failed) => {
    if (failed && !hasWarned) announce(NOT_KEPT, ["Download all my work", downloadAllWork]);
    hasWarned = failed;
  });
}

// Every browser on an iPhone or an iPad is Safari inside. A site on the home screen is spared.
export function warnInSafari() {
  const warning = document.getElementById("safari");
  warning.hidden =
    !/AppleWebKit/.test(navigator.userAgent) || /Chrom|Android/.test(navigator.userAgent) || navigator.standalone;
  warning.querySelector("button").onclick = downloadAllWork;
}

function notebookDownloader(about, page, files) {
  return async () => {
    download(withWork(await withPictures(about.notebook), page.cells), `${page.lesson}.ipynb`);
    store.downloaded();
    const [changed] = passesLeftOut(page.cells);
    if (changed) {
      const words =
        "You have changed an answer since it passed, and the notebook holds the changed code. " +
        "To hand in the one that passed, bring it back from that cell's History, and download again.";
      announce(words, ["Show the cell", changed.focus]);
    }
    for (const [name, content] of Object.entries(files.all())) {
      if (!page.cells.some((cell) => cell.text().includes(name))) continue;
      announce(`Your code names ${name}, which is not in the notebook. Keep the two files together.`, [
        `Download ${name}`,
        () => downloadFile(name, content),
      ]);
    }
  };
}

// A line of buttons, each given as its words and its action. It is empty while there are none.
function buttonLine(parent, heading, list) {
  const line = make("p", "", parent);
  let shown = "[]";
  return () => {
    const buttons = list();
    if (JSON.stringify(buttons) === shown) return;
    shown = JSON.stringify(buttons);
    line.replaceChildren(buttons.length ? heading : "");
    for (const [words, onclick] of buttons) Object.assign(make("button", "", line, words), { onclick });
  };
}

export function fillMenu(about, page, files) {
  const menu = document.getElementById("work");
  menu.replaceChildren();
  const chooser = Object.assign(make("input", "", menu), { type: "file", hidden: true });
  const button = (words, onclick) => Object.assign(make("button", "", menu, words), { onclick });
  chooser.onchange = async () => {
    if (chooser.files.length) await load(chooser.files[0], about, page);
    chooser.value = "";
  };
  if (about.lesson) {
    button("Download notebook", notebookDownloader(about, page, files));
    button("Load notebook", () => chooser.click());
  }
  button("Download all my work", downloadAllWork);
  button("Load all my work", () => chooser.click());
  if (!about.lesson) return;

  const showFiles = buttonLine(menu.parentElement, "Files that you have made: ", () =>
    Object.keys(files.all()).map((name) => [name, () => downloadFile(name, files.all()[name])]),
  );
  const showRemoved = buttonLine(menu.parentElement, "Bring back a cell that you removed: ", () =>
    page.cells
      .filter((cell) => cell.element.hidden && (cell.text().trim() || cell.work.all("attempt").length))
      .map((cell) => [
        cell.text().trim().split("\n")[0].slice(0, 40) || "An empty cell",
        () => {
          cell.replace(cell.text());
          cell.focus();
        },
      ]),
  );
  files.watch(showFiles);
  for (const show of [showFiles, showRemoved]) {
    store.watch(show);
    show();
  }
}
