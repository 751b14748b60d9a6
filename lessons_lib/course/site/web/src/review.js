// The Review page: a few questions from the lessons that the reader has done. What they missed comes first, and
// then what they have not seen for longest.

import { make } from "../../../../explorer/browser/page.js";
import { makePrediction } from "./predictions.js";
import { newKey, store } from "./store.js";
import { isPass, verdicts } from "./work.js";

const LENGTH = 5;
const MOST_PREDICTIONS = 2;
const CHECK = "Check yourself";

const choicesIn = (lesson) => store.all().filter((it) => it.kind === "choice" && it.lesson === lesson);
const lastAnswer = (lesson, question) => choicesIn(lesson).findLast((it) => it.question === question);

// `row` is as figures/practice.py describes it. Only the first try at a question counts.
export function keepFirstTry({ lesson, first_try: answer }) {
  const review = document.body.classList.contains("review");
  store.put({ key: newKey(), time: store.now(), kind: "choice", lesson, question: CHECK, answer, review });
}

function missedPredictions() {
  const missed = [...document.querySelectorAll("template[data-lesson]")].flatMap((template) => {
    const list = template.content.querySelector("[data-prediction]");
    const choice = lastAnswer(template.dataset.lesson, list.dataset.prediction);
    return choice && choice.answer !== list.querySelector("[data-right]").textContent ? { template, choice } : [];
  });
  return missed.sort((a, b) => a.choice.time - b.choice.time).slice(0, MOST_PREDICTIONS);
}

function lessonsDue(lessons) {
  const isDone = ({ stem }) => choicesIn(stem).length > 0 || [...verdicts(stem).values()].some(isPass);
  const wentWell = ({ stem }) => (lastAnswer(stem, CHECK)?.answer ?? "right") === "right";
  const lastSeen = ({ stem }) => store.all().findLast((it) => it.lesson === stem).time;
  return lessons.filter(isDone).sort((a, b) => wentWell(a) - wentWell(b) || lastSeen(a) - lastSeen(b));
}

// Fills the page, and returns the cells that will show its figures.
export function planReview(lessons) {
  const list = document.getElementById("questions");
  const add = (stem) => {
    const item = make("li", "", list);
    const { title, page } = lessons.find((it) => it.stem === stem);
    make("a", "", make("h2", "", item), title).href = page;
    return item;
  };
  for (const { template } of missedPredictions()) {
    const prose = make("div", "prose", add(template.dataset.lesson));
    prose.append(template.content.cloneNode(true));
    makePrediction(prose.querySelector("[data-prediction]"), template.dataset.lesson, { review: true });
  }
  const due = lessonsDue(lessons).slice(0, LENGTH - list.children.length);
  document.getElementById(due.length ? "done" : "nothing").hidden = false;
  return due.map(({ stem }) => {
    make("div", "cell", add(stem));
    const call = `check_yourself("${stem}", ${Math.floor(Math.random() * 1e9)})`;
    return { id: stem, source: `from lessons_lib.figures.practice import check_yourself\n${call}` };
  });
}
