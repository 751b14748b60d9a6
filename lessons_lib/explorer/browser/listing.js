// Code with its values beside each line, and the buttons that go with it. watching/listing.py describes it.

import { make, setText } from "./page.js";

// Each name that is drawn in the picture becomes something to point at.
function addWords(parent, text, drawn) {
  for (const word of text.split(/(\w+)/)) {
    if (drawn.includes(word)) make("span", "sas-name", parent, word);
    else parent.append(word);
  }
}

// `elsewhere(functions)` lets a host show live values in its own editors.
export function makeListing(parent, { act, on }, elsewhere) {
  const root = make("div", "sas-listing", parent);
  const bar = make("div", "sas-toolbar", root);
  const words = make("div", "sas-words", root);
  const code = Object.assign(make("div", "sas-code", root), { tabIndex: 0 });
  const rest = make("div", "sas-rest", root);
  const fold = make("details", "sas-call", root);
  make("summary", "", fold, "This call, to paste into a cell");
  const call = Object.assign(make("pre", "", fold), { tabIndex: 0 });
  const buttons = new Map();
  let [shown, pointed] = ["", ""];
  code.setAttribute("role", "group");
  code.setAttribute("aria-label", "Your code, with its values");

  function point(at) {
    if (at !== pointed) act({ do: "inspect", name: "point", at }, "point");
    pointed = at;
  }
  on(code, "pointerover", ({ target }) => point(target.matches(".sas-name") ? target.textContent : ""));
  on(code, "pointerleave", ({ pointerType }) => pointerType === "mouse" && point(""));

  function showButtons(wanted) {
    for (const [name, label] of Object.entries(wanted)) {
      if (!buttons.has(name)) {
        buttons.set(name, make("button", "", bar));
        on(buttons.get(name), "click", () => act({ do: "inspect", name }));
      }
      setText(buttons.get(name), label);
    }
    for (const [name, button] of buttons) {
      if (button === document.activeElement && !(name in wanted))
        queueMicrotask(() => code.focus({ preventScroll: true }));
      button.hidden = !(name in wanted);
    }
  }

  function showCode(functions, drawn) {
    const latest = JSON.stringify([functions, drawn]);
    if (latest === shown) return;
    shown = latest;
    code.replaceChildren();
    for (const { lines } of functions) {
      const block = make("div", "sas-function", code);
      for (const { number, text, state, note } of lines) {
        const row = make("div", "sas-line", block);
        row.dataset.state = state;
        row.style.setProperty("--indent", text.length - text.trimStart().length);
        make("span", "sas-number", row, number);
        addWords(row, text, drawn);
        if (note) addWords(make("span", "sas-value", row), note, drawn);
      }
    }
    const lit = code.querySelector("[data-state=now]") ?? code.querySelector("[data-state=taken]");
    const isInSight =
      lit?.offsetTop >= code.scrollTop && lit.offsetTop + lit.offsetHeight <= code.scrollTop + code.clientHeight;
    if (lit && !isInSight) code.scrollTop = lit.offsetTop - code.clientHeight / 2;
  }

  return {
    show(listing) {
      root.hidden = !listing;
      const { functions = [], drawn = [], is_live: isLive } = listing ?? {};
      const here = isLive && elsewhere ? [] : functions;
      if (isLive) elsewhere?.(functions);
      root.classList.toggle("sas-closed", Boolean(listing?.is_closed));
      showButtons(listing?.buttons ?? {});
      code.hidden = !here.length;
      showCode(here, drawn);
      setText(words, listing?.words ?? "");
      setText(rest, listing?.rest ?? "");
      setText(call, listing?.call ?? "");
      fold.hidden = !listing?.call;
    },
  };
}
