// A row of buttons, text fields and file choosers above the picture, built from its description.
// Under it may stand a question: small pictures to tick.

import { make, setText } from "./page.js";

export function makeToolbar(row, { element, act, on }) {
  const bar = make("div", "sas-toolbar", element);
  const parts = new Map(row.parts.map((part) => [part.name, makePart(part)]));
  const status = make("div", "sas-status", bar);
  status.setAttribute("role", "status");
  const question = Object.assign(make("fieldset", "sas-question", bar), { hidden: true });
  let asked = "";
  element.prepend(bar);

  function makePart({ type, name, label, value, most_bytes: mostBytes }) {
    if (type === "text") {
      const field = make("input", "", make("label", "", bar, label));
      field.value = value;
      on(field, "input", () => act({ do: "row", name, value: field.value }));
      return field.parentElement;
    }
    const button = make("button", "", bar, label);
    if (type === "button") on(button, "click", () => act({ do: "row", name }));
    if (type === "file") {
      const chooser = Object.assign(make("input", "", bar), { type: "file", hidden: true });
      on(button, "click", () => chooser.click());
      on(chooser, "change", async () => {
        const [file] = chooser.files;
        if (!file) return;
        const content = file.size <= mostBytes ? { bytes: await file.arrayBuffer() } : {};
        chooser.value = ""; // so that the same file can be opened again
        act({ do: "row", name, file: file.name, ...content });
      });
    }
    return button;
  }

  function ask({ title, accept, choices }) {
    make("legend", "", question, title);
    const list = make("div", "sas-choices", question);
    const boxes = choices.map((choice) => makeChoice(list, choice));
    const ticked = () => boxes.flatMap((box, index) => (box.checked ? [index] : []));
    const use = Object.assign(make("button", "", question, accept), { disabled: true });
    on(list, "change", () => {
      use.disabled = !ticked().length;
    });
    on(use, "click", () => act({ do: "row", name: "answer", ticked: ticked() }));
    on(make("button", "", question, "Close"), "click", () => act({ do: "row", name: "answer", ticked: [] }));
  }

  // The ticks stay for as long as the question is the same.
  function showQuestion(next) {
    const words = next ? JSON.stringify(next) : "";
    if (words === asked) return;
    asked = words;
    if (question.contains(document.activeElement)) bar.querySelector("button").focus();
    question.replaceChildren();
    question.hidden = !next;
    if (next) ask(next);
  }

  return {
    show(next) {
      for (const { name, hidden } of next.parts) parts.get(name).hidden = Boolean(hidden);
      setText(status, next.status);
      showQuestion(next.question);
    },
  };
}

function makeChoice(list, { label, detail, picture }) {
  const choice = make("label", "", list);
  const canvas = Object.assign(make("canvas", "", choice), { width: picture[0].length, height: picture.length });
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = "#39434e";
  for (const [y, dots] of picture.entries()) {
    for (const run of dots.matchAll(/#+/g)) context.fillRect(run.index, y, run[0].length, 1);
  }
  const box = Object.assign(make("input", "", choice), { type: "checkbox" });
  make("span", "", choice, `${label} `);
  make("small", "", choice, detail);
  return box;
}
