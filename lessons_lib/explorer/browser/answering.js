// The row of "Check yourself": an answer to type or pick, and the worked answer. figures/practice.py describes it.

import { consume, make, setText } from "./page.js";

export function makeAnswering(_, { place, act, on, onKey }) {
  const root = make("div", "sas-answering", place());
  const form = make("div", "sas-toolbar", root);
  const options = make("div", "sas-toolbar", root);
  const verdict = Object.assign(make("p", "sas-verdict", root), { role: "status" });
  const worked = make("div", "sas-worked", root);
  const onward = make("div", "sas-toolbar", root);
  const field = Object.assign(make("input", "", make("label", "", form, "Your answer")), { autocomplete: "off" });
  let awaitsVerdict = false;
  const send = (action) => {
    awaitsVerdict = true;
    act({ do: "row", ...action });
  };
  const check = () => send({ name: "answer", text: field.value });
  on(make("button", "", form, "Check"), "click", check);
  const button = (parent, words, action) => {
    const element = make("button", "", parent, words);
    on(element, "click", () => send(action));
    return element;
  };
  const showButton = button(onward, "Show the worked answer", { name: "show" });
  const anotherButton = button(onward, "Another question", { name: "another" });
  let number = null;

  onKey(field, (event) => {
    if (event.key !== "Enter") return;
    consume(event);
    check();
  });

  function showWorked({ answer, steps, table, others }) {
    make("b", "", make("p", "", worked), answer);
    for (const step of steps) make("p", "", worked, step);
    const grid = make("table", "", Object.assign(make("div", "", worked), { tabIndex: 0 }));
    for (const [index, cells] of table.entries()) {
      const line = make("tr", "", grid);
      for (const cell of cells) make(index ? "td" : "th", "", line, cell);
    }
    for (const other of others) make("p", "", worked, other);
  }

  return {
    show(row) {
      if (row.number !== number) {
        if (number) field.value = "";
        number = row.number;
        options.replaceChildren();
        for (const text of row.options) button(options, text, { name: "answer", text });
      }
      [form.hidden, options.hidden] = [row.options.length > 0, !row.options.length];
      if (row.worked && document.activeElement === showButton) anotherButton.focus({ preventScroll: true });
      showButton.hidden = Boolean(row.worked);
      verdict.dataset.state = row.state;
      setText(verdict, row.words);
      if (!row.worked) worked.replaceChildren();
      else if (!worked.children.length) showWorked(row.worked);
      if (awaitsVerdict && row.words) verdict.scrollIntoView({ block: "nearest" });
      awaitsVerdict = false;
    },
  };
}
