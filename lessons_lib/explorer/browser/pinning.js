// Pin a cell's output beside the text in JupyterLab. Only a class changes, and pinning.css does the rest.
// The pin belongs to the cell, so it outlasts the figure: a new run's figure, or its error, takes the same place.

import { make } from "./page.js";

const ROOM_FOR_CONTROLS = 240;
const SHORTEST = 240;

// A deck or a narrow window sets a pin aside, and hides its button.
export function isPinned(element) {
  return Boolean(element.closest(".sas-pinned")?.querySelector(".sas-unpin").offsetHeight);
}

export function mostPinnedHeight(element) {
  return isPinned(element)
    ? Math.max(SHORTEST, element.closest(".jp-Notebook").clientHeight - ROOM_FOR_CONTROLS)
    : undefined;
}

export function pin(element) {
  const cell = element.closest(".jp-Cell");
  const output = element.closest(".jp-Cell-outputWrapper");
  cell.parentElement.querySelector(".sas-unpin")?.click();
  const pinned = new AbortController();
  const button = make("button", "sas-unpin", output, "Unpin");
  button.title = "Put this figure back under its cell";
  button.addEventListener("click", () => {
    pinned.abort();
    button.remove();
    const reading = cellBeingRead(cell.parentElement) ?? cell;
    keepInPlace(reading, () => cell.classList.remove("sas-pinned"));
    reading.focus({ preventScroll: true });
  });
  // JupyterLab would select the figure's cell and scroll back to it, away from the words.
  for (const type of ["mousedown", "focusin"]) {
    output.addEventListener(type, (event) => event.stopPropagation(), { signal: pinned.signal });
  }
  cell.classList.add("sas-pinned");
  cell.scrollIntoView({ block: "center" });
  button.focus({ preventScroll: true });
}

// The first one that begins on the screen.
function cellBeingRead(list) {
  const { top, bottom } = list.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
  return [...list.children].find((cell) => topOf(cell) >= top && topOf(cell) < bottom);
}

function keepInPlace(cell, change) {
  const before = topOf(cell);
  change();
  cell.closest(".jp-WindowedPanel-outer").scrollBy(0, topOf(cell) - before);
}

function topOf(cell) {
  return cell.getBoundingClientRect().top;
}
