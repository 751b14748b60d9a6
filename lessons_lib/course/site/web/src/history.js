// The History button of a cell or a map, and the list that it opens.

import { make } from "../../../../explorer/browser/page.js";

const AT_A_TIME = 12;
const FIRST_REAL_TIME = 1e12; // work from version 1 has only an order
const WHEN = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

export const when = (time) => (time < FIRST_REAL_TIME || time > 8e15 ? "Earlier" : WHEN.format(time));

// entries() lists them, newest first. Each has a time, words, draw(parent), and bringBack() unless it is showing now.
export function makeHistory(bar, parent, entries) {
  const button = make("button", "", bar, "History");
  const panel = Object.assign(make("div", "history", parent), { hidden: true });
  let count = AT_A_TIME;

  function open(isOpen) {
    button.setAttribute("aria-expanded", isOpen);
    panel.hidden = !isOpen;
    count = AT_A_TIME;
    refresh();
  }

  function addRow(list, { time, words, look = "", draw, bringBack }) {
    const row = make("li", "", list);
    const head = make("div", "history-head", row);
    make("b", look, head, words);
    make("span", "", head, when(time));
    if (bringBack) {
      make("button", "", head, "Bring back").onclick = () => {
        open(false);
        button.focus();
        bringBack();
      };
    } else if (draw) make("span", "history-now", head, "Showing now");
    draw?.(row);
  }

  function refresh() {
    panel.replaceChildren();
    if (panel.hidden) return;
    const all = entries();
    if (!all.length) return void make("p", "", panel, "Nothing is here yet. Each change that you make will be listed.");
    const list = make("ol", "", panel);
    for (const entry of all.slice(0, count)) addRow(list, entry);
    if (all.length <= count) return;
    make("button", "", panel, "Show older").onclick = () => {
      const [top, first] = [panel.scrollTop, count];
      count += AT_A_TIME;
      refresh();
      panel.scrollTop = top;
      panel.querySelectorAll("li")[first].querySelector("button")?.focus();
    };
  }

  button.onclick = () => open(panel.hidden);
  open(false);
  return { button, refresh };
}
