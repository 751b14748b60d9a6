// Keeps in view the figure that the reader's place on the page is about: beside the words, or above them on a phone.
//
// A figure stays in its cell, so the order for a keyboard, a screen reader and a printer is the lesson's own.
// stage.css pins the one that is `on-stage`, and shrinks each other one to a thumbnail.

import { make } from "../../../../explorer/browser/page.js";

const BESIDE = matchMedia("(min-aspect-ratio: 1/1) and (min-width: 600px)");
const MARKS = "main :is([data-stage], .cell)";
const ROOM_UNDER_THE_PICTURE = { beside: 240, above: 56 };
const LEAST_ROOM = 200;
const SMALL_SCROLL = 40; // less than this does not undo the reader's own choice of figure

const root = document.documentElement;
let area = null;
let cells = [];
let shown = null;
let chosen = null; // by the reader: a figure or a cell, and where the page was scrolled to then
let gameButton = null;
let onChange = null;

const side = () => (BESIDE.matches ? "beside" : "above");
const allFigures = () => cells.flatMap((cell) => (cell.element.hidden ? [] : cell.shownFigures()));
const pinnedPart = (figure) => figure.node.querySelector(".sas-figure");

// The width and the greatest height for a picture. Without a stage, as on the front page, there is no limit.
export const stageRoom = () =>
  area && {
    width: area.clientWidth,
    height: Math.max(area.clientHeight - ROOM_UNDER_THE_PICTURE[side()], LEAST_ROOM),
  };

export const cellOnStage = () => cells.find((cell) => cell.figures().includes(shown));
export const cellWithId = (id) => cells.find((cell) => cell.id === id);

// The last mark above the middle of the words. Near the top of the page, that line is higher.
function markAtReadingLine() {
  const top = BESIDE.matches ? 0 : area.clientHeight;
  const line = top + Math.min((root.clientHeight - top) / 2, scrollY + 100);
  const marks = [...document.querySelectorAll(MARKS)].filter(
    (it) => it.getClientRects().length && !it.parentElement.closest("details:not([open])"),
  );
  return marks.findLast((it) => it.getBoundingClientRect().top <= line) ?? marks[0];
}

// A cell with no figure, such as an exercise that passes, leaves the stage to the lesson's figure before it.
function figureFor(mark) {
  const own = cells.find((cell) => cell.element === mark);
  const cell = own?.shownFigures().length ? own : (cellWithId(mark?.dataset.stage) ?? own);
  if (cell?.shownFigures().length)
    return { figure: cell.shownFigures()[0], isApart: cell !== own && "apart" in mark.dataset };
  const standing = allFigures().filter((it) => !it.isVerdict);
  const earlier = standing.findLast(
    (it) => it.element.compareDocumentPosition(mark) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return { figure: earlier ?? standing[0], isApart: Boolean(earlier) && !gameButton };
}

const heights = new ResizeObserver(([{ target }]) => {
  root.style.setProperty("--pinned", `${target.offsetHeight}px`);
  if (scrollY < SMALL_SCROLL && target.offsetHeight) root.style.setProperty("--first", `${target.offsetHeight}px`);
});

function show(figure) {
  if (figure === shown) return;
  if (shown?.node.querySelector(".sas-running")) document.activeElement.blur(); // which pauses a game
  shown?.element.classList.remove("on-stage");
  shown?.node.querySelector(".pointed")?.classList.remove("pointed", "docked");
  heights.disconnect();
  shown = figure;
  shown?.element.classList.add("on-stage");
  if (shown) heights.observe(pinnedPart(shown));
  onChange();
}

export function updateStage() {
  if (!area) return;
  if (chosen?.scrollY !== undefined && Math.abs(scrollY - chosen.scrollY) > SMALL_SCROLL) chosen = null;
  const picked = chosen?.figure?.element.isConnected ? { figure: chosen.figure } : null;
  const mark = chosen?.cell.element ?? markAtReadingLine();
  const { figure, isApart } = picked ?? (mark ? figureFor(mark) : {});
  show(isApart && !BESIDE.matches ? null : figure);
  if (gameButton) gameButton.hidden = !shown?.isVerdict;
}

// It stays until the reader scrolls on. With no `figure`, it is whichever belongs to the cell.
export function putOnStage(cell, figure) {
  const mine = { cell, figure };
  chosen = mine;
  updateStage();
  // The browser may be about to scroll to what has taken the focus.
  requestAnimationFrame(() => Object.assign(mine, { scrollY }));
}

function followTheReader({ type, target, pointerType }) {
  const cell = cells.find(({ element }) => element.contains(target));
  const figure = cell?.shownFigures().find(({ element }) => element.contains(target));
  if (type !== "pointermove") {
    if (cell) putOnStage(cell, figure);
  } else if (pointerType === "mouse" && figure !== shown && figure?.node.contains(target)) putOnStage(cell, figure);
}

// A step's failing case takes the place of a project's one game, so there is a way back to that.
function addGameButton() {
  gameButton = Object.assign(make("button", "to-game", document.querySelector("main"), "Show the game"), {
    onclick() {
      const game = allFigures().find((it) => !it.isVerdict);
      const cell = cells.find((it) => it.shownFigures().includes(game));
      if (cell) putOnStage(cell, game);
    },
  });
}

// Before any cell is made, so that each figure knows its room. `pageCells` is filled afterwards.
export function openStage(pageCells, isProject, figureChanged) {
  [cells, onChange] = [pageCells, figureChanged];
  area = make("div", "stage", document.body);
  if (isProject) addGameButton();
  const place = () => {
    root.dataset.stage = side();
    updateStage();
  };
  place();
  BESIDE.addEventListener("change", place);
  addEventListener("scroll", updateStage, { passive: true });
  for (const type of ["focusin", "click", "input", "pointermove"]) document.addEventListener(type, followTheReader);
}
