// Words that do something: a preset's name sets it, a control's name points at it, and a term opens its meaning.

import { make } from "../../../../explorer/browser/page.js";
import { cellWithId, putOnStage } from "./stage.js";

function point(control) {
  const { top, bottom } = control.getBoundingClientRect();
  const pinned = document.querySelector("[data-stage=above] .on-stage .sas-figure")?.offsetHeight;
  for (const other of document.querySelectorAll(".pointed")) other.classList.remove("pointed", "docked");
  // On a phone the controls scroll with the words, so one that is out of sight comes up under its picture.
  if (pinned && (top < pinned || bottom > innerHeight)) {
    control.parentElement.style.minHeight = `${control.parentElement.offsetHeight}px`;
    control.classList.add("docked");
  }
  control.classList.add("pointed");
}

export function press({ dataset, textContent: name }) {
  const cell = cellWithId(dataset.stage);
  const figure = cell.shownFigures().find((it) => it.named(name)) ?? cell.shownFigures()[0];
  putOnStage(cell, figure);
  const element = figure?.named(name);
  if (element?.matches("button")) element.click();
  else if (element?.matches("option")) Object.assign(element.parentElement, { value: name }).onchange();
  else if (element) point(element);
}

function toggleMeaning(term) {
  const isOpen = term.getAttribute("aria-expanded") === "true";
  term.setAttribute("aria-expanded", !isOpen);
  if (isOpen) term.nextElementSibling.remove();
  else term.after(make("span", "meaning", term.parentElement, ` (${term.dataset.meaning})`));
}

export function wakePhrases() {
  for (const phrase of document.querySelectorAll(".phrase")) phrase.onclick = () => press(phrase);
  for (const term of document.querySelectorAll(".term")) {
    term.setAttribute("aria-expanded", false);
    term.onclick = () => toggleMeaning(term);
  }
}
