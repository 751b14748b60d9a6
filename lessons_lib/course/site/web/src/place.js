// Where the reader stopped reading, for the front page's Continue. It is no part of their work.

const KEY = "sweep-and-search:place";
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
