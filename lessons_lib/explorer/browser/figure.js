// One live figure: its picture, words, handles and row. It knows nothing of the host that carries its messages.

import { makeAnswering } from "./answering.js";
import { makeGamepad } from "./gamepad.js";
import { makeHandles } from "./handles.js";
import { makeListing } from "./listing.js";
import { download, isShortcut, make, setText } from "./page.js";
import { paint } from "./painter.js";
import { makeRequests } from "./requests.js";
import { makeToolbar } from "./toolbar.js";

const ROWS = { answering: makeAnswering, gamepad: makeGamepad, toolbar: makeToolbar };
const WIDEST = 800; // a wider picture is enlarged, and a narrower one is laid out again by Python
const SMALL_CELL = 14; // pixels; a smaller one is hard to aim at
const MOST_ZOOM = 4;
const PAUSE_MS = 100; // with no new frame, after which an unfinished one is finished
const LATE_MS = 250; // with no answer, after which the figure says that it is working

// Returns the place for its buttons. It closes after any press.
function makeMenu(parent, on) {
  const menu = make("details", "sas-menu", parent);
  make("summary", "", menu, "⋯").setAttribute("aria-label", "Copy or save this figure");
  const list = make("div", "", menu);
  on(list, "click", () => {
    menu.open = false;
    menu.firstChild.focus({ preventScroll: true });
  });
  on(document, "pointerdown", ({ target }) => menu.contains(target) || menu.removeAttribute("open"));
  return list;
}

// `host` has send(request), isDark(), the words for when Python is `silent`, and `tools`: the small buttons
// beside the caption, of which the first copies the scene. It may put them in a menu, and limit a picture's height.
export function makeFigure(element, host, signal) {
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal });
  // From the window and on the way down, because Jupyter Notebook takes keys before they reach their element.
  const onKey = (target, handler) =>
    window.addEventListener("keydown", (event) => event.target === target && !isShortcut(event) && handler(event), {
      signal,
      capture: true,
    });
  const body = make("div", "sas-body", element);
  const viewport = make("div", "sas-window", body);
  const stage = make("div", "sas-stage", viewport);
  const canvas = make("canvas", "sas-picture", stage);
  const error = make("pre", "sas-error", stage);
  const sign = make("div", "sas-working", body);
  const footer = make("div", "sas-footer", body);
  const caption = make("div", "sas-caption", footer);
  const tools = make("div", "sas-tools", footer);
  const nextPanel = Object.assign(make("button", "sas-view", tools), { hidden: true });
  const zoomButton = Object.assign(make("button", "sas-view", tools, "Zoom in"), { hidden: true });
  const printed = make("pre", "sas-printed", element);
  const note = make("div", "sas-note", element);
  const copied = Object.assign(make("input", "sas-copied", element), { readOnly: true, hidden: true });
  const requests = makeRequests(host.send, () => setText(note, host.silent), waits);
  const place = () => host.placeBelow?.() ?? element; // for what is too long to pin with the picture
  const parts = { element, place, stage, caption, on, onKey, pixelOf, act: requests.act };
  const handles = makeHandles(stage, parts);
  let listing = null;
  let frame = null;
  let row = null;
  let width = 0; // on the screen, in CSS pixels
  let asked = null; // the width that Python was last told of
  let tallest = 0;
  let zoom = 1;
  let isLate = false;
  let lateTimer = null;
  let pauseTimer = null;

  canvas.setAttribute("role", "img");
  caption.setAttribute("aria-live", "polite");
  error.setAttribute("role", "alert");
  note.setAttribute("role", "status");
  sign.setAttribute("role", "status");
  copied.setAttribute("aria-label", "What was copied");
  on(nextPanel, "click", () => requests.act({ do: "panel", index: (frame.panels[0] + 1) % frame.panels[1] }));
  on(zoomButton, "click", () => setZoom(zoom > 1 ? 1 : Math.min(Math.ceil((2 * SMALL_CELL) / frame.cell), MOST_ZOOM)));
  const menu = host.hasMenu ? makeMenu(tools, on) : tools;
  const [copyButton] = host.tools.map(({ words, title, action, use = () => requests.act(action) }) => {
    const button = Object.assign(make("button", "sas-tool", menu, words), { title });
    on(button, "click", use);
    return button;
  });

  function pixelOf(event) {
    const box = canvas.getBoundingClientRect();
    const ratio = frame.size[0] / box.width;
    return [(event.clientX - box.left) * ratio, (event.clientY - box.top) * ratio];
  }

  function repaint() {
    if (frame) paint(canvas, frame, Math.round((width || frame.size[0]) * zoom * devicePixelRatio), host.isDark());
  }

  function setZoom(times) {
    zoom = times;
    viewport.style.maxHeight = zoom > 1 ? `${viewport.offsetHeight}px` : "";
    stage.style.width = `${100 * zoom}%`;
    stage.classList.toggle("sas-zoomed", zoom > 1);
    setText(zoomButton, zoom > 1 ? "Zoom out" : "Zoom in");
    viewport.scrollTo(0, viewport.scrollHeight / 2 - viewport.clientHeight / 2);
    repaint();
  }

  function showSign() {
    const isBusy = isLate || Boolean(frame?.unfinished);
    setText(sign, isBusy ? "Working…" : "");
    // Not round the sign itself, or a screen reader would hold that back too.
    for (const part of [viewport, caption]) part.ariaBusy = isBusy;
  }

  function waits(isWaiting) {
    if (isWaiting) {
      lateTimer ??= setTimeout(() => {
        isLate = true;
        showSign();
      }, LATE_MS);
    } else {
      clearTimeout(lateTimer);
      [isLate, lateTimer] = [false, null];
      showSign();
    }
  }

  // A page may keep a figure as a thumbnail, by scaling it down.
  function isShown() {
    const { top, bottom, width } = body.getBoundingClientRect();
    return bottom > 0 && top < innerHeight && width > body.offsetWidth / 2;
  }

  // It looks again until the figure is shown, since no event tells of a thumbnail that grows.
  function finishAtAPause() {
    clearTimeout(pauseTimer);
    if (!frame.unfinished || signal.aborted) return;
    pauseTimer = setTimeout(() => {
      if (requests.isIdle() && isShown()) requests.act({ do: "finish", passive: true });
      else finishAtAPause();
    }, PAUSE_MS);
  }

  function show(next) {
    if (frame && next.size[0] !== frame.size[0]) keepHeight(0);
    frame = next;
    requests.answered(frame.answers); // first, so that Python can work on the next request while this one is painted
    repaint();
    showSign();
    finishAtAPause();
    canvas.dataset.width = frame.size[0];
    if (caption.textContent !== frame.caption || !canvas.hasAttribute("aria-label")) {
      canvas.setAttribute("aria-label", frame.caption || "A figure");
    }
    setText(caption, frame.caption);
    setText(error, frame.error);
    setText(printed, frame.printed);
    if (note.textContent === host.silent) {
      setText(note, "");
      if (requests.isIdle()) waits(false); // the answer to a request that was given up
    }
    copyButton.hidden = !frame.has_scene;
    zoomButton.hidden = zoom === 1 && !(frame.paints && frame.cell < SMALL_CELL);
    nextPanel.hidden = !frame.panels;
    if (frame.panels) setText(nextPanel, `Picture ${frame.panels[0] + 1} of ${frame.panels[1]} ›`);
    handles.show(frame);
    row ??= ROWS[frame.row?.kind]?.(frame.row, parts);
    row?.show(frame.row);
    if (frame.listing) listing ??= makeListing(place(), parts, host.showValues);
    listing?.show(frame.listing);
  }

  // A caption or a legend may gain a line. If it lost one too, the sliders would jump about under the hand.
  function keepHeight(height) {
    tallest = height;
    body.style.minHeight = `${height}px`;
  }

  function resized() {
    const now = body.clientWidth;
    if (!now) return; // squeezed to nothing, a caption is very tall, and that height must not be kept
    if (now !== width) {
      if (width) keepHeight(0);
      width = now;
      repaint();
      const wanted = Math.min(WIDEST, width);
      if (wanted !== (asked ?? frame?.size[0]))
        requests.act({ do: "resize", width: wanted, height: host.mostHeight?.() }, "resize");
      asked = wanted;
    }
    if (asked === frame?.size[0] && body.offsetHeight > tallest) keepHeight(body.offsetHeight);
  }

  // What Python hands over for a button: a file to save, or a line to copy.
  async function receive(message, bytes) {
    if (!requests.isOurs(message.answers)) return;
    if (message.file) return download(bytes, message.file);
    if (!message.line) return setText(note, message.note);
    Object.assign(copied, { hidden: false, value: message.line });
    try {
      await navigator.clipboard.writeText(message.line);
      setText(note, `Copied. ${message.note}`);
    } catch {
      copied.select();
      setText(note, `The browser would not copy it, so copy the line below. ${message.note}`);
    }
  }

  function watchDensity() {
    const changed = () => {
      repaint();
      watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { signal, once: true });
  }

  const resizes = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || resized()));
  resizes.observe(body);
  watchDensity();
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    requests.stop();
    clearTimeout(pauseTimer);
  });
  return { show, receive, repaint, keepHeight, waits, act: requests.act };
}
