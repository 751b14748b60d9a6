// What a cell shows. Everything that comes from Python or from storage is set as text, never as HTML.

import { make } from "../../../../explorer/browser/page.js";
import { liveFigure } from "./figures.js";
import { updateStage } from "./stage.js";
import { standIn } from "./stand_in.js";
import { isPass } from "./work.js";

const VERDICTS = { "✓": "passed", "○": "untried", "✗": "wrong" };
const FACT = /^(Given|Your answer|Right answer|It printed): /;
const LINES_BEFORE_A_STOP = 8;
const MOST_STORED = 4000; // characters of one output

let lessons = {};

// A line of a result that ends in a lesson's title, as in the list that `progress` shows, links to that lesson.
export function linkLessons(addresses) {
  lessons = addresses;
}

// `text` is as exercises/report.py writes it: a headline, some facts, and a message.
function resultOf(text) {
  const [headline, ...lines] = text.split("\n");
  const result = Object.assign(document.createElement("div"), { className: `result ${VERDICTS[headline[0]] ?? ""}` });
  make("b", "", result, headline);
  for (const line of lines) {
    const [label, name] = line.match(FACT) ?? [];
    const title = Object.keys(lessons).find((it) => line.endsWith(` ${it}`));
    const row = make("div", name ? "fact" : "", result);
    if (name) make("span", "", row, name).after(make("code", "", row, line.slice(label.length)));
    else if (title)
      Object.assign(make("a", "", row, title), { href: lessons[title] }).before(line.slice(0, -title.length));
    else line.split(/`([^`]+)`/).forEach((part, index) => void make(index % 2 ? "code" : "span", "", row, part));
  }
  return result;
}

function wordsOf({ kind, text }) {
  if (kind === "result") return resultOf(text);
  const className = kind === "error" ? "output error" : "output text";
  return Object.assign(document.createElement("pre"), { className, textContent: text, tabIndex: 0 });
}

function downloadButton(name, makeFile) {
  const button = Object.assign(document.createElement("button"), { textContent: `Download ${name}` });
  button.onclick = async () => {
    button.disabled = true;
    await makeFile(name);
    button.disabled = false;
  };
  return button;
}

// The words of a run, to keep with its attempt.
export const storable = (reply) =>
  reply.outputs
    .filter(({ kind }) => ["result", "text", "error"].includes(kind))
    .map(({ kind, text }) => ({ kind, text: text.length > MOST_STORED ? `${text.slice(0, MOST_STORED)} …` : text }));

const figurePart = (figure, isVerdict) => ({ figure: Object.assign(figure, { isVerdict }), element: figure.element });

// Each part is an output with its element. A figure that follows a pass or a miss is the check's own drawing.
function savedParts(area, hurry) {
  const parts = [];
  for (const element of [...area.children]) {
    const result = { kind: "result", text: element.textContent };
    const verdict = /^[✓✗]/.test(parts.at(-1)?.text ?? "");
    if ("result" in element.dataset) parts.push({ ...result, element: resultOf(result.text) });
    else if ("outline" in element.dataset) parts.push(figurePart(standIn(element, hurry), verdict));
    else parts.push({ element });
  }
  return parts;
}

function offerToRun(hurry) {
  const note = Object.assign(document.createElement("p"), { className: "note" });
  note.append("This takes a while to work out, so the page shows the saved result. ");
  make("button", "", note, "Work it out here").onclick = hurry;
  return { element: note };
}

// `hurry()` says that the reader is waiting for this cell.
export function makeOutputs(cell, about, work, page, hurry) {
  const area = cell.querySelector(".outputs") ?? make("div", "outputs", cell);
  const saved = area.cloneNode(true);
  const elements = new WeakMap(); // of outputs that are not from the last run
  let parts = [...savedParts(area, hurry), ...("slow" in cell.dataset ? [offerToRun(hurry)] : [])];
  let news = null; // what the running code has printed so far, and its progress bar

  const figures = () => parts.flatMap(({ figure }) => figure ?? []);

  function replace(next) {
    for (const figure of figures()) figure.close();
    parts = next;
  }

  function elementOf(output) {
    if (!output.element && !elements.has(output)) elements.set(output, wordsOf(output));
    return output.element ?? elements.get(output);
  }

  return {
    figures,
    shownFigures: () => figures().filter(({ element }) => element.isConnected),
    follow: () => figures().forEach((figure) => void figure.follow?.()),

    // If the last run was of other code, `stored` has the words that belong here, and only plain figures stay.
    // `changed` means that the reader has typed since. A miss then stays to be read, but a pass does not.
    present(trouble, stored, changed) {
      const own = stored ? [...stored, ...parts.filter(({ figure }) => figure && !figure.isVerdict)] : parts;
      const shown = [...trouble, ...own].filter((output) => !(changed && isPass(output))).map(elementOf);
      const isNew = shown.length !== area.children.length || shown.some((it, at) => it !== area.children[at]);
      area.classList.toggle("changed", changed);
      for (const child of [...area.children]) if (!shown.includes(child)) child.remove();
      // What is in place already is not moved, so a figure keeps the focus and a game goes on.
      shown.forEach(
        (element, at) => void (area.children[at] === element || area.insertBefore(element, area.children[at])),
      );
      if (isNew) queueMicrotask(updateStage);
    },

    show({ outputs, frames }, connect) {
      const shown = outputs.filter(({ kind, figure }) => kind !== "figure" || frames[figure]);
      const drawn = shown.filter(({ kind }) => kind === "figure");
      const maps = drawn.flatMap(({ figure }, index) => (frames[figure].painted ? index : []));
      const earlier = figures();
      const partOf = (output) => {
        if (output.kind === "file") return { element: downloadButton(output.text, page.makeFile) };
        if (output.kind !== "figure") return { ...output, element: wordsOf(output) };
        const place = { lesson: page.lesson, cell: about.id, index: drawn.indexOf(output), maps, work };
        return figurePart(liveFigure(output.figure, connect, place, earlier[place.index]), output.verdict);
      };
      replace(shown.map(partOf));
    },

    showSaved(missing) {
      const note = Object.assign(document.createElement("p"), { className: "note" });
      note.textContent = `This cell needs ${missing}, which this page does not have, so it shows what was saved. To run it, download the notebook and open it in JupyterLab.`;
      replace([...saved.cloneNode(true).children, note].map((element) => ({ element })));
    },

    verdict: () => area.querySelector(".result, .error"),

    hear({ printed, bar, percent }) {
      if (!news) {
        news = { element: make("div", "news", cell), printed: "" };
        area.before(news.element);
      }
      if (printed) {
        news.text ??= make("pre", "output text", news.element);
        news.text.append(printed);
        news.printed += printed;
        const { text } = news;
        cancelAnimationFrame(news.scrolling);
        news.scrolling = requestAnimationFrame(() => text.scrollTo(0, text.scrollHeight));
      } else {
        if (news.label !== bar) news.bar = make("progress", "", make("label", "", news.element, bar));
        news.label = bar;
        news.bar.value = percent / 100;
      }
    },

    printedSoFar() {
      const lines = news?.printed.slice(0, 1000).split("\n") ?? [];
      const text = lines.slice(0, LINES_BEFORE_A_STOP).join("\n");
      const isAll = text === news?.printed;
      return text ? [{ kind: "text", text: isAll ? text : `${text}\n(The rest is left out.)` }] : [];
    },

    endNews() {
      news?.element.remove();
      news = null;
    },
  };
}
