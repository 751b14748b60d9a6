// The browser half of the notebook host: it joins a figure to the models in notebook/canvas.py.

import { makeFigure } from "./figure.js";
import { loadFonts } from "./painter.js";
import { isPinned, mostPinnedHeight, pin } from "./pinning.js";

const SILENT = "Python has not answered yet. It may be busy. If the kernel has restarted, run this cell again.";
const TOOLS = [
  { words: "Copy scene", title: "Copy a line of Python that brings this scene back", action: { do: "copy" } },
  { words: "PNG", title: "Save this picture as PNG", action: { do: "save", kind: "png" } },
  { words: "SVG", title: "Save this picture as SVG", action: { do: "save", kind: "svg" } },
];
const PIN = { words: "Pin", title: "Keep this figure in view beside the text" };
const PLAY_BUTTONS = ["Play or pause", "Stop", "Repeat"];

// ipywidgets gives its knobs and play buttons no name for a screen reader, and remakes a knob when its range changes.
function nameControls(root) {
  for (const knob of root.querySelectorAll(".noUi-handle:not([aria-label])")) {
    knob.setAttribute("aria-label", knob.closest(".widget-slider").querySelector("label").textContent);
  }
  for (const play of root.querySelectorAll(".widget-play")) {
    for (const [index, button] of [...play.children].entries()) button.setAttribute("aria-label", PLAY_BUTTONS[index]);
  }
}

// Jupyter Notebook would take the arrow keys from a slider's knob. It leaves them to a marked element.
function keepArrowsForKnobs({ target, key }) {
  if (target.matches?.(".sas-explorer .noUi-handle")) {
    target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
  }
}

// Calls arrived(root) when the element is first on the page, among its controls.
function whenAttached(element, arrived) {
  const observer = new ResizeObserver(() => {
    const root = element.closest(".sas-explorer");
    if (!root) return;
    observer.disconnect();
    arrived(root);
  });
  observer.observe(element);
  return observer;
}

function wayOut(element) {
  const cell = element.closest(".jp-Cell");
  return isPinned(element) ? cell.querySelector(".sas-unpin") : cell;
}

async function render({ model, el }) {
  const channel = await model.widget_manager.get_model(model.get("channel"));
  await loadFonts(model.get("fonts"));
  const life = new AbortController();
  const host = {
    tools: [...TOOLS, { ...PIN, use: () => pin(el) }],
    silent: SILENT,
    mostHeight: () => mostPinnedHeight(el),
    isDark: () => document.body.dataset.jpThemeLight === "false",
    send({ id, actions }) {
      const buffers = actions.flatMap((action) => (action.bytes ? [action.bytes] : []));
      channel.send({ id, actions: actions.map((it) => (it.bytes ? { ...it, bytes: null } : it)) }, {}, buffers);
    },
  };
  const figure = makeFigure(el, host, life.signal);
  const show = () => figure.show({ ...channel.get("shown"), backdrop: channel.get("backdrop") });
  const receive = (message, buffers) => figure.receive(message, buffers[0]);
  const { kernel } = model.widget_manager; // only JupyterLab's has one
  const renewAfterRun = (_, { msg }) => {
    if (msg.header.msg_type === "execute_reply" && channel.get("shown").renewable && isPinned(el)) {
      figure.act({ do: "renew" }, "renew");
    }
  };
  // The controls talk to the kernel by themselves. What is sent while they have the focus is theirs.
  let awaited = null;
  const followControls = (_, { direction, msg }) => {
    if (direction === "send" && msg.content.comm_id && msg.content.comm_id !== channel.model_id) {
      if (!el.closest(".sas-explorer")?.matches(":focus-within")) return;
      awaited = msg.header.msg_id;
      figure.waits(true);
    } else if (msg.content.execution_state === "idle" && msg.parent_header.msg_id === awaited) figure.waits(false);
  };
  const themes = new MutationObserver(figure.repaint);
  const controls = new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => addedNodes[0] instanceof Element))
      nameControls(el.closest(".sas-explorer") ?? el);
  });
  const arrival = whenAttached(el, (root) => {
    root.tabIndex = -1; // so that a click beside a slider keeps the focus in the figure
    nameControls(root);
    controls.observe(root, { childList: true, subtree: true });
  });
  el.classList.add("sas-figure");
  el.querySelector(`[title="${PIN.title}"]`).classList.add("sas-pin-button");
  el.addEventListener("keydown", ({ key }) => key === "Escape" && wayOut(el)?.focus({ preventScroll: true }));
  window.addEventListener("keydown", keepArrowsForKnobs, { signal: life.signal, capture: true });
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  channel.on("change:shown", show);
  channel.on("msg:custom", receive);
  for (const listener of [renewAfterRun, followControls]) kernel?.anyMessage?.connect(listener);
  show();
  return () => {
    life.abort();
    for (const observer of [themes, controls, arrival]) observer.disconnect();
    channel.off("change:shown", show);
    channel.off("msg:custom", receive);
    for (const listener of [renewAfterRun, followControls]) kernel?.anyMessage?.disconnect(listener);
  };
}

export default { render };
