// The browser half of gamepad.py. It owns the clock: one request is in flight, and none while paused.

const KEYS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "space" };
const FRAME_MS = 20; // the least time between requests, which leaves the page time to paint
const LOST_MS = 10000; // with no answer for this long, the game pauses

function make(tag, className, parent, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

// Cuts time into spells in which the keys were steady, so that a press counts from when it was made.
function makeRecorder() {
  const held = new Map(); // from a keyboard key or a finger to the game's key
  let spells = [];
  let since = 0;
  let pointer = null;
  const cut = () => {
    const now = performance.now();
    spells.push({ seconds: (now - since) / 1000, keys: [...held.values()], pointer });
    since = now;
  };
  return {
    begin() {
      held.clear();
      [spells, since, pointer] = [[], performance.now(), null];
    },
    press(source, key) {
      if (held.has(source)) return;
      cut();
      held.set(source, key);
      pointer = null;
    },
    release(source) {
      if (!held.has(source)) return;
      cut();
      held.delete(source);
    },
    point(share) {
      if (!held.size) pointer = share;
    },
    take() {
      cut();
      return spells.splice(0);
    },
  };
}

function render({ model, el }) {
  const view = Math.random().toString(36);
  const recorder = makeRecorder();
  const listening = new AbortController();
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal: listening.signal });
  const bar = make("div", "sas-gamepad", el);
  const startButton = make("button", "sas-start", bar);
  const restartButton = make("button", "sas-restart", bar, "Restart");
  let root = null;
  let stage = null;
  let running = false;
  let wantsRestart = false;
  let sentAt = null; // null unless a request is in flight
  let timer = null;
  let searching = null;

  function request() {
    if (sentAt !== null) return;
    clearTimeout(timer);
    if (running && !el.isConnected) pause();
    if (!running && !wantsRestart) return;
    model.send({ view, restart: wantsRestart, spells: running ? recorder.take() : [] });
    [wantsRestart, sentAt] = [false, performance.now()];
    timer = setTimeout(() => receive({ view, goes_on: false }), LOST_MS);
  }

  function receive(message) {
    if (message.view !== view || sentAt === null) return;
    const wait = FRAME_MS - (performance.now() - sentAt);
    clearTimeout(timer);
    sentAt = null;
    if (!message.goes_on && !wantsRestart) pause();
    if (wait > 0) timer = setTimeout(request, wait);
    else request();
  }

  function showStatus() {
    startButton.textContent = running ? "Pause" : model.get("over") ? "Play again" : "Start";
    root?.classList.toggle("sas-running", running);
    // A screen reader would otherwise read out every frame.
    root?.querySelector(".sas-caption")?.setAttribute("aria-live", running ? "off" : "polite");
  }

  function focusStage() {
    stage?.focus({ preventScroll: true });
  }

  function start() {
    focusStage();
    if (running) return;
    running = true;
    wantsRestart ||= model.get("over");
    recorder.begin();
    showStatus();
    request();
  }

  function pause() {
    running = false;
    showStatus();
  }

  function keyDown(event) {
    const key = KEYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!key && !["Enter", "Escape", "p"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (running && key) recorder.press(event.key, key);
    else if (event.repeat) return;
    else if (running) pause();
    else if (event.key === "Escape") root.focus({ preventScroll: true }); // JupyterLab's shortcuts work again
    else if (!key || key === "space") start();
  }

  function point({ clientX, clientY }) {
    const box = stage.querySelector("canvas").getBoundingClientRect();
    recorder.point([(clientX - box.left) / box.width, (clientY - box.top) / box.height]);
  }

  // The picture is another widget's view, which may reach the page after this one.
  function attach() {
    root = el.closest(".sas-explorer");
    stage = root?.querySelector(".sas-stage");
    if (!stage) return (searching = setTimeout(attach, 50));
    root.classList.add("sas-game");
    root.tabIndex = -1; // so that a click beside a slider keeps the focus in the game
    stage.tabIndex = 0;
    stage.dataset.lmSuppressShortcuts = "true";
    stage.setAttribute("role", "application");
    stage.setAttribute("aria-label", `A game. Enter starts and pauses it. ${model.get("hint")}`);
    on(stage, "keydown", (event) => event.target === stage && keyDown(event));
    on(root, "keyup", (event) => recorder.release(event.key));
    on(stage, "click", (event) => event.target.matches("canvas") && start());
    on(stage, "pointerdown", (event) => running && point(event));
    on(document, "pointermove", (event) => running && !bar.contains(event.target) && point(event));
    on(root, "focusout", (event) => root.contains(event.relatedTarget) || pause());
    // After a slider or a switch has been used, the keys belong to the game again.
    on(root, "pointerup", (event) => running && !event.target.matches("select") && setTimeout(focusStage));
    on(window, "blur", pause);
    on(document, "visibilitychange", pause);
  }

  for (const [key, words] of model.get("buttons")) {
    const button = make("button", "sas-hold", bar, words);
    button.dataset.key = key;
    button.tabIndex = -1;
    button.setAttribute("aria-label", `Hold for ${key}`);
    on(button, "pointerdown", (event) => {
      if (!model.get("over")) start();
      if (running) recorder.press(event.pointerId, key);
      button.setPointerCapture(event.pointerId);
      button.classList.add("sas-held");
    });
    on(button, "lostpointercapture", (event) => {
      recorder.release(event.pointerId);
      button.classList.remove("sas-held");
    });
    on(button, "contextmenu", (event) => event.preventDefault()); // a long press is not a request for a menu
  }
  make("span", "sas-hint", bar, model.get("hint"));

  // A press must not move the focus: JupyterLab would take it for the cell, and that would pause the game.
  on(bar, "mousedown", (event) => {
    event.preventDefault();
    focusStage();
  });
  on(startButton, "click", () => (running ? pause() : start()));
  on(restartButton, "click", () => {
    wantsRestart = true;
    request();
  });
  model.on("msg:custom", receive);
  model.on("change:over", showStatus);
  showStatus();
  attach();
  return () => {
    running = wantsRestart = false;
    clearTimeout(timer);
    clearTimeout(searching);
    listening.abort();
    model.off("msg:custom", receive);
    model.off("change:over", showStatus);
  };
}

export default { render };
