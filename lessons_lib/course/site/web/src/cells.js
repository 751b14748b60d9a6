// A page's cells, in the order in which they run: the lesson's, and those that the reader has added among them.

import { make } from "../../../../explorer/browser/page.js";
import { makeCell } from "./cell.js";
import { cellFor } from "./matching.js";
import { announce } from "./status.js";
import { newKey, store } from "./store.js";
import { isOwn, lessonWork } from "./work.js";

// `session` has ask(cell) and makeFile(name). `cells` is filled here.
export function makePage(about, cells, session) {
  const work = lessonWork(about.lesson, about.cells);
  const withId = (id) => cells.find((cell) => cell.id === id);

  // With no cell to go under, it goes at the end.
  function place(own) {
    const { id, original } = own.below ?? {};
    const above = withId(isOwn(String(id)) ? id : cellFor({ id, original: String(original) }, about.cells)?.id);
    const element = make("div", "cell own", document.querySelector("main"));
    element.id = `cell-${own.id}`;
    above?.element.after(element);
    const cell = makeCell(element, { ...own, source: "" }, page);
    cells.splice(above ? cells.indexOf(above) + 1 : cells.length, 0, cell);
    return cell;
  }

  function follow() {
    for (const own of work.ownCells()) if (!withId(own.id)) place(own);
    for (const cell of cells) cell.follow();
  }

  const page = {
    ...session,
    lesson: about.lesson,
    cells,
    work,

    addCell({ below, id = `own-${newKey()}` }) {
      const cell = place({ id, below: below && { id: below.id, original: below.source }, added: store.now() });
      cell.replace("");
      return cell;
    },

    removed(cell) {
      cells
        .slice(0, cells.indexOf(cell))
        .findLast((above) => !above.element.hidden)
        ?.focus();
      if (cell.text().trim()) announce("The cell is removed. It can be brought back from “Help, and your work”.");
    },
  };

  for (const [index, element] of document.querySelectorAll("main .cell").entries()) {
    cells.push(makeCell(element, about.cells[index], page));
  }
  follow();
  store.watch(follow);
  return page;
}
