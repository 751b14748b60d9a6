// A figure's painted map. Each version that the reader makes is stored, and one from a link is only looked at.

import { make } from "../../../../explorer/browser/page.js";

const UNDOS_AFTER_A_VISIT = 30;
const COLOURS = { "#": "#3e4c59", "~": "#b98a5a", $: "#e0a800", P: "#0072b2", G: "#00a070", E: "#d55e00", ".": "#fff" };
const OTHER_TILES = "#8a97a3";

const rowsOf = (scene) => Object.values(scene).find((it) => Array.isArray(it) && typeof it[0] === "string") ?? [];
export const sameMap = (a, b) => Boolean(a && b) && String(rowsOf(a.scene)) === String(rowsOf(b.scene));

function drawThumbnail(parent, rows) {
  const canvas = Object.assign(make("canvas", "thumbnail", parent), { width: rows[0].length, height: rows.length });
  const pen = canvas.getContext("2d");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The map");
  for (const [y, row] of rows.entries()) {
    for (const [x, tile] of [...String(row)].entries()) {
      pen.fillStyle = COLOURS[tile] ?? OTHER_TILES;
      pen.fillRect(x, y, 1, 1);
    }
  }
}

// `place.maps` lists which of the cell's figures have maps. `earlier` is the state of the figure that this replaces.
export function makeMap({ work, index, maps }, act, earlier) {
  // A failed check puts its drawing in front, so a figure's number may be one more or less than it was.
  const nearest = (stored) => maps.reduce((a, b) => (Math.abs(b - stored) < Math.abs(a - stored) ? b : a));
  const versions = () => work.all("level").filter((level) => nearest(level.figure) === index);
  // `shown` is on the screen, `own` is the last that did not come from a link, and `known` the last stored one.
  const state = { ...earlier };
  let stroke = null; // the key of the version that is being painted

  function put(painted, more) {
    state.known = painted;
    return work.put({ kind: "level", figure: index, ...painted, ...more });
  }

  function keep(painted, continuesStroke) {
    // The editor may have begun from a level that was only in a file.
    if (state.own && !state.own.given && !versions().length) put(state.own);
    const latest = versions().at(-1);
    if (!latest && painted.given) return;
    const isSame = sameMap(latest, painted) || (continuesStroke && latest?.key === stroke);
    stroke = put(painted, isSame ? { key: latest.key } : {}).key;
  }

  function restore(levels, more) {
    state.known = versions().at(-1);
    act({ do: "restore", scenes: levels.map(({ scene }) => scene), ...more });
  }

  return {
    state,

    // The frame that Python has sent, and what it answers.
    show(painted, { byReader, isLink, continuesStroke }) {
      const before = state.shown;
      state.shown = painted;
      if (!before) {
        state.own = painted;
        if (versions().length) restore(versions().slice(-UNDOS_AFTER_A_VISIT), { passive: true });
      } else if (!sameMap(before, painted)) {
        if (byReader) keep(painted, continuesStroke);
        if (byReader || !isLink) state.own = painted;
      } else if (byReader && JSON.stringify(before.scene) !== JSON.stringify(painted.scene)) {
        // A pin or a slider has moved. That makes no new version, and does not make this one newer.
        const latest = versions().at(-1);
        if (sameMap(latest, painted)) put(painted, { key: latest.key, time: latest.time });
      }
    },

    // Another tab, or a file, may have brought a newer version.
    follow() {
      const latest = versions().at(-1);
      if (state.shown && latest && !sameMap(latest, state.known)) restore([latest], { passive: true });
    },

    entries() {
      const painted = versions().filter(({ given, scene }) => !given && rowsOf(scene).length);
      const distinct = new Map(painted.map((level) => [String(rowsOf(level.scene)), level]));
      return [...distinct.values()]
        .sort((a, b) => b.time - a.time)
        .map((level) => ({
          time: level.time,
          words: "Your map",
          draw: (row) => drawThumbnail(row, rowsOf(level.scene)),
          bringBack: sameMap(level, state.shown) ? null : () => restore([level]),
        }));
    },
  };
}
