// A figure's sliders, choices and buttons, built from what explorer/describing.py says of them.

import { goesSideways, make, setText } from "../../../../explorer/browser/page.js";

const LONGEST_PLAY = 20; // seconds; a longer process skips steps
const WIDEST_CHOICE = 81; // letters that fit a row of buttons, as the editor's brushes do

function button(parent, words, use, label) {
  const element = Object.assign(make("button", "", parent, words), { onclick: use });
  if (label) element.setAttribute("aria-label", label);
  return element;
}

// A browser moves a slider as soon as a finger lands on it, even if that finger goes on to scroll the page.
function followWithoutSwipes(input, changed) {
  let touch = null; // one that may yet be a scroll
  const accept = () => {
    const before = touch.value;
    touch = null;
    if (input.value !== before) changed();
  };
  input.oninput = () => {
    if (!touch) changed();
    else if (touch.isScroll) input.value = touch.value;
  };
  input.onpointerdown = (event) => {
    touch = event.pointerType === "touch" ? { event, value: input.value } : null;
  };
  input.onpointermove = (event) => touch && !touch.isScroll && goesSideways(touch.event, event) && accept();
  input.onpointerup = () => touch && accept();
  input.onpointercancel = () => {
    if (!touch) return;
    touch.isScroll = true;
    input.value = touch.value;
  };
  const endScroll = () => {
    if (touch?.isScroll) touch = null;
  };
  input.addEventListener("touchend", () => setTimeout(endScroll)); // after the browser's own last word
}

function range(parent, label, set) {
  const row = make("label", "slider", parent);
  make("span", "", row, label);
  const input = Object.assign(make("input", "", row), { type: "range" });
  followWithoutSwipes(input, () => set(Number(input.value)));
  const readout = make("span", "readout", row);
  input.setAttribute("aria-label", label);
  readout.setAttribute("aria-hidden", "true");
  return [input, readout];
}

// Each builds one input, and returns what shows its state. `mine` is true while the reader's own move is unanswered.
const KINDS = {
  slider(parent, { label, unit, low, high, step, decimals }, set) {
    const [input, readout] = range(parent, unit ? `${label} (${unit})` : label, set);
    Object.assign(input, { min: low, max: high + step * 1e-9, step }); // rounding must not cost it its last step
    return ({ value }, mine) => {
      if (!mine) input.value = value;
      setText(readout, value.toFixed(decimals));
    };
  },

  toggle(parent, { label }, set) {
    const row = make("label", "toggle", parent);
    const input = Object.assign(make("input", "", row), { type: "checkbox", onchange: () => set(input.checked) });
    row.append(label);
    return ({ value }, mine) => mine || Object.assign(input, { checked: value });
  },

  choice(parent, { label, options }, set) {
    if (options.join("   ").length > WIDEST_CHOICE) {
      const select = make("select", "", make("label", "choice", parent, label));
      for (const option of options) make("option", "", select, option);
      select.onchange = () => set(select.selectedIndex);
      return ({ value }, mine) => mine || Object.assign(select, { selectedIndex: value });
    }
    const group = make("div", "choice", parent);
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", label);
    make("span", "", group, label);
    const buttons = options.map((option, index) => button(group, option, () => set(index)));
    return ({ value }) => buttons.forEach((each, index) => void each.setAttribute("aria-pressed", index === value));
  },

  steps(parent, { label, per_second: perSecond }, set, signal) {
    const row = make("div", "steps", parent);
    let last = 0;
    let playing = null;
    const go = (step) => {
      input.value = step;
      return set(step >= last ? null : Math.max(step, 0));
    };
    const goByHand = (step) => {
      setPlaying(null);
      go(step);
    };
    const [input, readout] = range(row, label, goByHand);
    button(row, "−1", () => goByHand(Number(input.value) - 1), "−1: one step back");
    button(row, "+1", () => goByHand(Number(input.value) + 1), "+1: one step on");
    const playButton = button(row, "▶ Play", () => (playing ? setPlaying(null) : play()));

    function setPlaying(run) {
      playing = run;
      setText(playButton, playing ? "Pause" : "▶ Play");
    }

    async function play() {
      const run = {};
      setPlaying(run);
      for (let step = Number(input.value) < last ? Number(input.value) : 0; playing === run && !signal.aborted; ) {
        const [answered] = await Promise.all([go(step), new Promise((done) => setTimeout(done, 1000 / perSecond))]);
        if (playing === run && (!answered || step >= last)) setPlaying(null);
        step += Math.max(1, Math.ceil(last / (LONGEST_PLAY * perSecond)));
      }
    }

    return (state, mine) => {
      last = state.last;
      input.max = last;
      if (!mine) input.value = state.value;
      setText(readout, state.value.toLocaleString("en"));
    };
  },
};

export function makeInputs(root, act, signal) {
  const unanswered = new Map(); // for each control, its latest move that Python has not yet shown
  const controls = make("div", "controls", root);
  const row = make("div", "presets", root);
  const goingBack = make("div", "going-back", row);
  let builtFor = null;
  let shows = null;
  let presets = null;
  let latest = null;

  async function set(name, value) {
    const move = act({ do: "set", name, value }, `set ${name}`);
    unanswered.set(name, move);
    const answered = await move;
    if (unanswered.get(name) === move) {
      unanswered.delete(name);
      show(latest);
    }
    return answered;
  }

  function build(frame) {
    for (const element of [...controls.children, ...(presets ?? [])]) element.remove();
    shows = frame.inputs.map((it) => KINDS[it.kind](controls, it, (value) => set(it.name, value), signal));
    presets = frame.presets.map(({ name }) => button(row, name, () => act({ do: "preset", name })));
    row.append(goingBack);
    if (goingBack.children.length) return;
    if (frame.resets) button(goingBack, "Reset", () => act({ do: "reset" }));
    if (frame.paints) button(goingBack, "Undo", () => act({ do: "undo" })).title = "Bring back the map as it was";
  }

  function show(frame) {
    latest = frame;
    // A project's game gains controls as its steps pass.
    const names = String([...frame.inputs, ...frame.presets].map(({ name }) => name));
    if (names !== builtFor) build(frame);
    builtFor = names;
    for (const [index, input] of frame.inputs.entries()) shows[index](input, unanswered.has(input.name));
    for (const [index, { shown }] of frame.presets.entries()) presets[index].setAttribute("aria-pressed", shown);
  }

  // The button, option or whole control that has these words on it.
  function named(words) {
    const index = latest?.inputs.findIndex(({ label }) => label === words);
    const pressable = [
      ...root.querySelectorAll(":is(.presets, .controls, .sas-listing) :is(button, option)"),
    ].reverse();
    return pressable.find((it) => it.textContent === words) ?? controls.children[index];
  }

  return { show, goingBack, named };
}
