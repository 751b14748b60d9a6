// The rings that the reader drags, and the area that they paint on. Places are in the frame's pixels.

import { consume, goesSideways, make } from "./page.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHAKE = 4; // a press that moves less than this is a click
const SMALLEST_CELL = 5; // that a click can be aimed at

// Calls press(event), and then the `move`, `lift` and `release` that it returns. A scroll ends with no `lift`.
function follow(element, press) {
  let gesture = null;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    consume(event);
    element.setPointerCapture(event.pointerId);
    element.focus({ preventScroll: true });
    gesture = press(event);
  });
  element.addEventListener("pointermove", (event) => element.hasPointerCapture(event.pointerId) && gesture.move(event));
  element.addEventListener("pointerup", (event) => element.hasPointerCapture(event.pointerId) && gesture.lift?.(event));
  element.addEventListener("lostpointercapture", () => gesture?.release?.());
}

export function makeHandles(stage, { act, onKey, pixelOf }) {
  const rings = new Map();
  const held = new Map(); // a ring that follows the pointer, and the gesture that holds it
  let paintArea = null;
  let frame = null;

  const share = (pixels, axis) => `${(100 * pixels) / frame.size[axis]}%`;
  const put = (ring, x, y) => Object.assign(ring.style, { left: share(x, 0), top: share(y, 1) });
  const paintAt = (to, begins) => act({ do: "paint", to, begins });

  function grab(name, ring, pressed) {
    const { x, y, limits, cell } = frame.handles.find((each) => each.name === name);
    const from = pixelOf(pressed);
    // A ring is wider than a cell, so a click on its rim is meant for the cell under it.
    const onRim =
      frame.paints && cell >= SMALLEST_CELL && Math.max(Math.abs(from[0] - x), Math.abs(from[1] - y)) > cell / 2;
    let dragged = null;
    return {
      move(event) {
        const [across, down] = pixelOf(event).map((at, axis) => at - from[axis]);
        if (!dragged && onRim && Math.hypot(across, down) < SHAKE) return;
        const to = [x + across, y + down];
        held.set(name, pressed);
        put(ring, ...to.map((at, axis) => Math.min(Math.max(at, limits[axis]), limits[axis + 2])));
        dragged = act({ do: "drag", name, to }, `drag ${name}`);
      },
      lift: () => !dragged && onRim && paintAt(from, true),
      async release() {
        await dragged;
        if (held.get(name) === pressed) held.delete(name);
        show(frame); // the ring settles where Python snapped it
      },
    };
  }

  function makeRing(name, label, cell) {
    const ring = make("div", cell ? "sas-handle sas-pin" : "sas-handle", stage);
    ring.tabIndex = 0;
    ring.title = `${label}: drag it, or click it and use the arrow keys`;
    ring.dataset.name = name;
    ring.setAttribute("role", "application");
    ring.setAttribute("aria-label", ring.title);
    follow(ring, (event) => grab(name, ring, event));
    onKey(ring, (event) => {
      if (!(event.key in ARROWS)) return;
      consume(event);
      act({ do: "nudge", name, by: ARROWS[event.key].map((way) => way * (event.shiftKey ? 5 : 1)) });
    });
    rings.set(name, ring);
    return ring;
  }

  function makePaintArea() {
    const area = make("div", "sas-paint", stage);
    stage.querySelector("canvas").after(area); // under the rings
    follow(area, (pressed) => {
      const from = pixelOf(pressed);
      let hasBegun = false;
      const begin = () => {
        hasBegun = true;
        paintAt(from, true);
      };
      if (pressed.pointerType !== "touch") begin();
      return {
        move(event) {
          if (!hasBegun && !stage.matches(".sas-zoomed") && goesSideways(pressed, event)) begin();
          if (hasBegun) paintAt(pixelOf(event), false);
        },
        lift({ clientX, clientY }) {
          if (!hasBegun && Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) < 3 * SHAKE) begin();
        },
      };
    });
    return area;
  }

  function show(next) {
    frame = next;
    for (const { name, label, x, y, cell } of frame.handles) {
      if (!held.has(name)) put(rings.get(name) ?? makeRing(name, label, cell), x, y);
    }
    // They belong to the first panel, which may be out of sight.
    for (const element of [...rings.values(), paintArea ?? {}]) element.hidden = frame.panels?.[0] > 0;
    if (frame.paints && frame.area) {
      const [left, top, right, bottom] = frame.area;
      paintArea ??= makePaintArea();
      put(paintArea, left, top);
      Object.assign(paintArea.style, { width: share(right - left, 0), height: share(bottom - top, 1) });
    }
  }

  return { show };
}
