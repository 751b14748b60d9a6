// The browser half of canvas.py. Words are only ever set as text, never as HTML.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const REST_MS = 200; // how long the hand is still before the picture is sharpened
const LOST_MS = 5000; // how long to wait for an answer before sending again

function make(tag, className, parent) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  return element;
}

// Custom messages are not throttled, so only one is in flight, and what happens meanwhile is batched.
function makeSender(model, view) {
  let waiting = [];
  let lost = null;
  const send = (message) => {
    lost = setTimeout(answered, LOST_MS);
    model.send({ ...message, view });
  };
  const flush = () => {
    if (lost === null && waiting.length) send({ actions: waiting.splice(0) });
  };
  function answered() {
    clearTimeout(lost);
    lost = null;
    flush();
  }
  return {
    answered,
    act(action) {
      if (action.do === "drag") waiting = waiting.filter((old) => old.do !== "drag" || old.name !== action.name);
      waiting.push(action);
      flush();
    },
    sharpen(scale) {
      if (lost === null) send({ sharpen: scale });
      return lost !== null;
    },
  };
}

// Calls moved(event, true) on a press, then moved(event, false) until the release.
function follow(element, moved) {
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    event.stopPropagation();
    element.setPointerCapture(event.pointerId);
    element.focus({ preventScroll: true });
    moved(event, true);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) moved(event, false);
  });
}

// Applies what `changes` in drafts.py wrote.
function applyChanges(image, changes) {
  const pixels = new Uint32Array(image.data.buffer);
  for (let offset = 0, at = 0; offset < changes.byteLength; offset += 4) {
    const word = changes.getUint32(offset, true);
    const end = at + (word >>> 24);
    if (end === at) at += word;
    else while (at < end) pixels[at++] = word | 0xff000000;
  }
}

function download(bytes, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

function render({ model, el }) {
  const view = Math.random().toString(36);
  const sender = makeSender(model, view);
  const stage = make("div", "sas-stage", el);
  const canvas = make("canvas", "sas-picture", stage);
  const paintArea = model.get("paints") ? make("div", "sas-paint", stage) : null;
  const error = make("pre", "sas-error", stage);
  const footer = make("div", "sas-footer", el);
  const caption = make("div", "sas-caption", footer);
  const printed = make("pre", "sas-printed", el);
  const handles = new Map();
  let shown = null;
  let draft = null;
  let restTimer = null;

  canvas.setAttribute("role", "img");
  caption.setAttribute("aria-live", "polite");
  error.setAttribute("role", "alert");
  for (const kind of ["png", "svg"]) {
    const save = make("button", "sas-save", footer);
    save.textContent = kind.toUpperCase();
    save.title = `Save this picture as ${save.textContent}`;
    save.onclick = () => model.send({ save: kind, view });
  }

  const share = (pixels, axis) => `${(100 * pixels) / shown.size[axis]}%`;
  const pixelOf = (event) => {
    const box = canvas.getBoundingClientRect();
    const ratio = shown.size[0] / box.width;
    return [(event.clientX - box.left) * ratio, (event.clientY - box.top) * ratio];
  };

  function makeHandle(name) {
    const element = make("div", "sas-handle", stage);
    let offset = [0, 0];
    element.tabIndex = 0;
    element.dataset.name = name;
    element.dataset.lmSuppressShortcuts = "true";
    element.setAttribute("role", "application");
    follow(element, (event, begins) => {
      const [x, y] = pixelOf(event);
      const handle = shown.handles.find((each) => each.name === name);
      if (begins) offset = [handle.x - x, handle.y - y];
      else sender.act({ do: "drag", name, to: [x + offset[0], y + offset[1]] });
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      event.stopPropagation();
      sender.act({ do: "nudge", name, by: ARROWS[event.key].map((way) => way * (event.shiftKey ? 5 : 1)) });
    });
    handles.set(name, element);
    return element;
  }

  function sharpenAtRest() {
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      if (!shown) return;
      const wanted = Math.min(3, Math.ceil((4 * devicePixelRatio * canvas.clientWidth) / shown.size[0]) / 4);
      if (wanted > shown.scale && sender.sharpen(wanted)) restTimer = setTimeout(sharpenAtRest, 1000);
    }, REST_MS);
  }

  function contextFor({ width, height }) {
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    return canvas.getContext("2d", { alpha: false });
  }

  async function show() {
    const frame = model.get("shown");
    if (frame.changes) {
      if (frame.fresh) {
        draft = { image: new ImageData(...frame.size) };
        draft.image.data.fill(255);
      } else if (draft?.number !== frame.draft - 1) {
        return model.send({ afresh: true }); // this view came late, or missed a message
      }
      draft.number = frame.draft;
      applyChanges(draft.image, frame.changes);
      contextFor(draft.image).putImageData(draft.image, 0, 0);
    } else if (frame.file) {
      // The old picture stays until the new one is decoded, so there is never a blank frame.
      const bitmap = await createImageBitmap(new Blob([frame.file]));
      if (shown && shown.number > frame.number) return bitmap.close();
      contextFor(bitmap).drawImage(bitmap, 0, 0);
      bitmap.close();
    } else return;
    shown = frame;
    if (caption.textContent !== frame.caption) caption.textContent = frame.caption;
    canvas.setAttribute("aria-label", frame.caption);
    error.textContent = frame.error;
    printed.textContent = frame.printed;
    for (const { name, label, x, y } of frame.handles) {
      const element = handles.get(name) ?? makeHandle(name);
      element.title = `${label}: drag it, or click it and use the arrow keys`;
      Object.assign(element.style, { left: share(x, 0), top: share(y, 1) });
    }
    if (paintArea && frame.area) {
      const [left, top, right, bottom] = frame.area;
      const size = { width: share(right - left, 0), height: share(bottom - top, 1) };
      Object.assign(paintArea.style, { left: share(left, 0), top: share(top, 1), ...size });
    }
    sharpenAtRest();
  }

  function receive(message, buffers) {
    if (message.view !== view) return;
    if (message.file) download(buffers[0], `figure.${message.file}`);
    else sender.answered();
  }

  if (paintArea) follow(paintArea, (event, begins) => sender.act({ do: "paint", to: pixelOf(event), begins }));
  const resizes = new ResizeObserver(sharpenAtRest);
  resizes.observe(stage);
  model.on("change:shown", show);
  model.on("msg:custom", receive);
  show();
  return () => {
    clearTimeout(restTimer);
    resizes.disconnect();
    model.off("change:shown", show);
    model.off("msg:custom", receive);
  };
}

export default { render };
