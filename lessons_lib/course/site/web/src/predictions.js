// A prediction: the reader chooses an answer, the figure shows what happens, and the page says why.

import { make, setText } from "../../../../explorer/browser/page.js";
import { press } from "./phrases.js";
import { newKey, store } from "./store.js";

// In a `review` it is asked afresh, whatever was chosen before.
export function makePrediction(list, lesson, { review } = {}) {
  const since = review ? store.now() : 0;
  const question = list.dataset.prediction;
  const between = [];
  let fold = list.nextElementSibling;
  for (; !fold.matches("details"); fold = fold.nextElementSibling) between.push(fold);
  const verdict = Object.assign(make("p", "verdict", list.parentElement), { role: "status" });
  fold.before(verdict);
  const buttons = [...list.children].map((item) => {
    const button = document.createElement("button");
    button.append(...item.childNodes);
    return item.appendChild(button);
  });
  const isRight = (button) => "right" in button.parentElement.dataset;
  let showing;

  function refresh() {
    const choice = store
      .all()
      .findLast((it) => it.kind === "choice" && it.lesson === lesson && it.question === question && it.time >= since);
    const mine = buttons.find((it) => it.textContent === choice?.answer);
    if (!mine || mine === showing) return;
    showing = mine;
    list.classList.add("chosen");
    for (const button of buttons) button.setAttribute("aria-pressed", button === mine);
    const missed = review ? "Not quite. Here is why." : "Not quite. Watch the figure, and then read why.";
    setText(verdict, isRight(mine) ? "✓ You predicted it." : missed);
    fold.open = true;
  }

  for (const button of buttons) {
    button.setAttribute("aria-pressed", false);
    button.onclick = () => {
      store.put({
        key: newKey(),
        time: store.now(),
        kind: "choice",
        lesson,
        question,
        answer: button.textContent,
        review,
      });
      const [phrase] = between.flatMap((it) => [...it.querySelectorAll(".phrase")]);
      if (phrase) press(phrase);
    };
  }
  refresh();
  store.watch(refresh);
}

export function wakePredictions(lesson) {
  for (const list of document.querySelectorAll("[data-prediction]")) makePrediction(list, lesson);
}
