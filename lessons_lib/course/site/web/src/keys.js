// A row of the keys that Python needs and a phone's keyboard hides. It sits just above that keyboard.

import { make } from "../../../../explorer/browser/page.js";

const SIGNS = [..."():[]=_*,"];
let row = null;
let editor = null;

function build() {
  row = make("div", "keys", document.body);
  const key = (words, label, use, look = "") => {
    const button = Object.assign(make("button", look, row, words), { onclick: use, tabIndex: -1 });
    button.setAttribute("aria-label", label);
  };
  key("⇥", "Indent", () => editor.indent());
  key("⇤", "Indent less", () => editor.outdent());
  for (const sign of SIGNS) key(sign, `Type ${sign}`, () => editor.insert(sign));
  key("Run", "Run this cell", () => editor.runAndLeave(), "run");
  row.onmousedown = (event) => event.preventDefault(); // the editor keeps the focus, and the keyboard stays up
  const follow = () => {
    row.style.top = `${visualViewport.offsetTop + visualViewport.height}px`;
  };
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, follow);
  follow();
}

// `focused` is the editor that has the focus, or null.
export function showKeys(focused) {
  if (!matchMedia("(pointer: coarse)").matches) return;
  if (!row) build();
  editor = focused ?? editor;
  row.hidden = !focused;
  // The figure comes back a moment later, or it would cover what a tap that is under way was aimed at.
  setTimeout(() => document.body.classList.toggle("typing", !row.hidden), focused ? 0 : 200);
}
