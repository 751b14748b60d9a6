// The page's list of its sections and exercises, and the switch for the teacher's notes.

import { make, setText } from "../../../../explorer/browser/page.js";
import { keepPlace } from "./place.js";
import { passedOf } from "./progress.js";
import { store } from "./store.js";

const TEACHING = "sweep-and-search:teaching";

function addTeachersSwitch(parent) {
  const label = make("label", "toggle", parent);
  const box = Object.assign(make("input", "", label), { type: "checkbox" });
  label.append("Show the teacher's notes");
  const remember = (action) => {
    try {
      action();
    } catch {} // the switch still works on this page
    document.body.classList.toggle("teaching", box.checked);
  };
  remember(() => Object.assign(box, { checked: sessionStorage.getItem(TEACHING) === "true" }));
  box.onchange = () => {
    remember(() => sessionStorage.setItem(TEACHING, box.checked));
    if (!box.checked) return;
    parent.open = false;
    document.querySelector(".for-teacher").scrollIntoView();
  };
}

export function showSections({ lesson, exercises }, cells) {
  const menu = document.querySelector(".sections");
  const headings = [...document.querySelectorAll("main :is(h2, h3)")].filter((it) => !it.closest("details"));
  const list = make("ol", "", menu);
  const ticks = new Map();
  let inner = null;
  for (const heading of headings) {
    const isInner = heading.matches("h3") && list.lastChild;
    inner = isInner ? (inner ?? make("ol", "", list.lastChild)) : null;
    const link = make("a", "", make("li", "", inner ?? list), heading.textContent);
    link.href = `#${encodeURIComponent(heading.id)}`;
    link.onclick = () => menu.removeAttribute("open");
    ticks.set(heading, make("span", "passed", link));
  }
  const headingOf = (id) => {
    const element = cells.find((cell) => cell.id === id)?.element;
    return element && headings.findLast((it) => it.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
  };

  function refresh() {
    const passed = passedOf(lesson, [...new Map(exercises).keys()]);
    const count = exercises.length ? ` (${passed.length}/${exercises.length} ✓)` : "";
    setText(menu.querySelector("summary"), `Sections${count}`);
    for (const [heading, tick] of ticks) {
      const under = exercises.filter(([, id]) => headingOf(id) === heading);
      setText(tick, under.length && under.every(([name]) => passed.includes(name)) ? " ✓ passed" : "");
    }
  }
  if (document.querySelector(".for-teacher")) addTeachersSwitch(menu);
  keepPlace(lesson, headings);
  menu.hidden = !headings.length;
  refresh();
  store.watch(refresh);
}
