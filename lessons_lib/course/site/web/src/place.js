// Where the reader stopped reading, for Back and for the front page's Continue. It is no part of their work.

const KEY = "sweep-and-search:place";
const PAUSE_MS = 200; // browsers limit how often a page may change its history
const MOVES = ["wheel", "touchmove", "keydown"];

export function lastPlace() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

// Only once the reader has moved the page themselves, so that opening a link changes nothing.
export function keepPlace(lesson, headings) {
  let kept;
  function keep() {
    const anchor = headings.findLast((it) => it.getBoundingClientRect().top < innerHeight * 0.75)?.id ?? "";
    if (anchor === kept) return;
    kept = anchor;
    try {
      localStorage.setItem(KEY, JSON.stringify({ lesson, anchor, time: Date.now() }));
    } catch {} // Continue then goes by their latest work
  }
  for (const type of MOVES)
    addEventListener(type, () => addEventListener("scroll", keep), { once: true, passive: true });
}

// Editors and the stage change the page's height as it opens, so the browser's own return to an anchor, or to
// where Back and a reload left off, would miss. The view is kept as a block and its distance from the top.
export function holdView() {
  const blocks = () => [...document.querySelectorAll("main :is(.prose, .cell)")];
  const topOf = (block) => block.getBoundingClientRect().top;
  const view = history.state?.view;
  const block = blocks()[view?.number];
  if (block) scrollBy(0, topOf(block) - view.top);
  else document.querySelector(":target")?.scrollIntoView();

  function keep() {
    const number = blocks().findIndex((it) => it.getBoundingClientRect().bottom > 0);
    if (number >= 0) history.replaceState({ view: { number, top: topOf(blocks()[number]) } }, "");
  }
  let pause;
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(keep, PAUSE_MS);
  });
  addEventListener("click", ({ target }) => target.closest?.("a") && keep(), { capture: true });
}
