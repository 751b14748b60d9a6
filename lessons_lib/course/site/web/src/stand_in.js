// Until Python has drawn a figure, its saved picture stands in for it. What the reader does to that is kept,
// and then done on the live figure.

import { make } from "../../../../explorer/browser/page.js";
import { assemble } from "./figures.js";
import { stageRoom } from "./stage.js";

const SAVED_WIDTH = 800;
const NO_MARKS = { marks: "[]", numbers: new Uint8Array() };
const BLANK = { paper: ["#ffffff", "#15191e"], backdrop: NO_MARKS, picture: NO_MARKS, error: "", printed: "" };
const BUTTONS = ":is(.presets, .controls, .sas-gamepad) button";
const FOCUSABLE = "button, input, select, [tabindex]";

// A reader's edit may have given the live figure other controls, on which a kept move would mean nothing.
const controlsOf = ({ inputs, handles = [], paints }) =>
  JSON.stringify([inputs.map(({ value, last, ...rest }) => rest), handles.map(({ name }) => name), Boolean(paints)]);

// `hurry()` is called when the reader has done something, and now waits for the live figure.
export function standIn(element, hurry) {
  const { heights, ...saved } = JSON.parse(element.dataset.outline);
  const outline = { handles: [], ...structuredClone(saved) };
  const still = element.querySelector("img");
  const kept = []; // each is a function of the live figure
  let width = Math.min(SAVED_WIDTH, Math.floor(stageRoom()?.width ?? element.clientWidth)) || SAVED_WIDTH;
  element.replaceChildren();
  const figure = assemble(element, ({ id, actions }) => {
    for (const action of actions) take(action);
    queueMicrotask(() => show(id));
  });

  function show(answers) {
    const [, nearest] = heights.reduce((a, b) => (Math.abs(b[0] - width) < Math.abs(a[0] - width) ? b : a));
    const scaled = (pixels) => pixels?.map((it) => (it * width) / SAVED_WIDTH);
    const handles = outline.handles.map((it) => {
      const [x, y] = scaled([it.x, it.y]);
      return { ...it, x, y, limits: scaled(it.limits) };
    });
    const size = [width, Math.min(nearest, stageRoom()?.height ?? nearest)];
    const row = outline.row && { ...outline.row, stopped: true };
    figure.show({ ...outline, ...BLANK, size, handles, area: scaled(outline.area), row, caption: still.alt, answers });
  }

  function keep(deed) {
    kept.push(deed);
    sign.textContent = "One moment: this figure is starting.";
    hurry();
  }

  function keepPress(words) {
    keep((live) => [...live.node.querySelectorAll(BUTTONS)].findLast((it) => it.textContent === words)?.click());
  }

  function take(action) {
    if (action.do === "resize") width = action.width;
    else if (action.periods) keepPress(action.restart ? "Restart" : "Start");
    else {
      const to = action.to?.map((it) => (it * SAVED_WIDTH) / width);
      const named = (list) => list.find(({ name }) => name === action.name);
      if (action.do === "drag") Object.assign(named(outline.handles), { x: to[0], y: to[1] });
      if (action.do === "set") named(outline.inputs).value = action.value ?? named(outline.inputs).last;
      // The live figure is laid out for this screen, so a place in the saved picture needs the saved width.
      const deed = to ? { ...action, to, atWidth: SAVED_WIDTH } : action;
      const key = ["set", "drag"].includes(action.do) && `${action.do} ${action.name}`; // the last move is enough
      keep((live, frame) => controlsOf(frame) === controlsOf(saved) && live.act(deed, key));
    }
  }

  function pressed(event) {
    const button = event.target.closest(":is(.presets, .controls) button");
    if (!button) return;
    event.stopPropagation();
    keepPress(button.textContent);
  }

  show();
  // The saved picture has its caption drawn in, and that part is cut off.
  const crop = make("div", "still", element);
  element.querySelector("canvas").after(crop);
  crop.style.aspectRatio = heights.at(-1).join(" / ");
  crop.append(Object.assign(still, { alt: "" }));
  const sign = Object.assign(make("div", "kept", element.querySelector(".sas-stage")), { role: "status" });
  figure.node.classList.add("waiting");
  figure.node.addEventListener("click", pressed, { capture: true });
  for (const tool of figure.node.querySelectorAll(".sas-tools button")) tool.disabled = true;

  return {
    ...figure,
    // Returns what to do once the live figure has its first frame. By then this one has left the page.
    handOver() {
      const focused = [...figure.node.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
      return (live, frame) => {
        live.node.querySelectorAll(FOCUSABLE)[focused]?.focus({ preventScroll: true });
        for (const deed of kept) deed(live, frame);
        const typed = figure.node.querySelector(".sas-answering input")?.value;
        if (typed) Object.assign(live.node.querySelector(".sas-answering input") ?? {}, { value: typed });
        // A figure with long work finishes only on the stage, and a printer cannot wait for that.
        if (frame.unfinished) live.element.append(Object.assign(still, { className: "for-print" }));
      };
    },
  };
}
