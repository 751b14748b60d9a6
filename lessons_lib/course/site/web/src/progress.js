// Shows what the reader has passed: on the front page's list, and at the top of a lesson that they come back to.

import { make, setText } from "../../../../explorer/browser/page.js";
import { lastPlace } from "./place.js";
import { store } from "./store.js";
import { isPass, verdicts } from "./work.js";

export function passedOf(lesson, exercises) {
  const latest = verdicts(lesson);
  return exercises.filter((name) => latest.has(name) && isPass(latest.get(name)));
}

// The big button leads to where the reader last worked or read, or to the next lesson if that one is finished.
function pointToLatestLesson() {
  const items = [...document.querySelectorAll("[data-lesson]")].sort((a, b) => a.dataset.place - b.dataset.place);
  const placeOf = (it) => items.findIndex((item) => item.dataset.lesson === it?.lesson);
  const [worked, read] = [store.all().findLast((it) => placeOf(it) >= 0 && !it.review), lastPlace()];
  const latest = placeOf(read) >= 0 && !(worked?.time > read.time) ? read : worked;
  if (!latest) return;
  const isFinished = (item) => item.querySelector(".tally").textContent.startsWith("✓");
  const item = items.slice(placeOf(latest)).find((it) => !isFinished(it));
  if (!item) return;
  const link = item.querySelector("a");
  const anchor = item !== items[placeOf(latest)] ? "" : (latest.anchor ?? (latest.cell ? `cell-${latest.cell}` : ""));
  Object.assign(document.querySelector(".begin"), {
    href: link.href + (anchor && `#${encodeURIComponent(anchor)}`),
    textContent: `Continue with ${link.textContent}`,
  });
}

export function showTallies() {
  function refresh() {
    for (const item of document.querySelectorAll("[data-lesson]")) {
      const exercises = item.dataset.exercises.split(" ").filter(Boolean);
      if (!exercises.length) continue;
      const count = passedOf(item.dataset.lesson, exercises).length;
      const tally = item.querySelector(".tally");
      setText(tally, `${count === exercises.length ? "✓ " : ""}${count} of ${exercises.length} passed`);
      tally.classList.toggle("begun", count > 0);
    }
    pointToLatestLesson();
  }
  refresh();
  store.watch(refresh);
}

// `exercises` lists each one's name, with the id of the cell that checks it.
export function showWayOn({ lesson, exercises, project }, cells) {
  const names = exercises.map(([name]) => name);
  const elementOf = (name) => cells.find(({ id }) => id === new Map(exercises).get(name))?.element;
  const headings = [...document.querySelectorAll("main :is(h2, h3)")];
  const isAbove = (a, b) => a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (!passedOf(lesson, names).length || !names.every(elementOf)) return;
  const line = make("p", "way-on", document.querySelector("main"));
  document.querySelector("main h1")?.after(line);
  const [words, link] = [make("span", "", line), make("a", "", line)];
  if (project) document.body.classList.add("catching-up");

  function refresh() {
    const passed = passedOf(lesson, names);
    const next = names.find((name) => !passed.includes(name));
    const heading = next
      ? headings.findLast((it) => isAbove(it, elementOf(next)))
      : headings.find((it) => isAbove(elementOf(names.at(-1)), it));
    const target = next && !project ? elementOf(next) : heading;
    const things = `${project ? "step" : "exercise"}${names.length === 1 ? "" : "s"}`;
    setText(words, `You have passed ${passed.length} of ${names.length} ${things} here. `);
    setText(link, target ? `Go on to ${target === heading ? `“${heading.textContent.trim()}”` : next}` : "");
    link.hidden = !target;
    if (!target) return;
    target.id ||= `exercise-${next}`;
    link.href = `#${encodeURIComponent(target.id)}`;
  }
  refresh();
  store.watch(refresh);
}
