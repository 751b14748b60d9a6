// Addresses that open a page at a scene: #scene=CELL.NUMBER.WORD, where only Python reads the word.

import { announce } from "./status.js";

const LONGEST = 30000; // characters; mail and chat programs cut longer ones
export const REFUSED =
  "The scene in this link could not be opened. The link is damaged, too long, or for another version of the lesson.";
const NO_FIGURE = "This link is to a figure that is not on the page. It may appear when you pass an exercise.";

let wanted = null;

// Returns the scene that the address names, if it has one.
export function readLink() {
  wanted = null;
  if (!location.hash.startsWith("#scene=")) return null;
  const [, cell, index, scene] =
    (location.hash.length <= LONGEST && location.hash.match(/^#scene=([\w-]+)\.(\d+)\.([\w-]+)$/)) || [];
  if (scene) wanted = { cell, index: Number(index), scene };
  else announce(REFUSED);
  return wanted;
}

export function takeLinkedScene({ cell, index }) {
  if (wanted?.cell !== cell || wanted.index !== index) return null;
  const { scene } = wanted;
  wanted = null;
  return scene;
}

// To be called when every figure has had its chance.
export function refuseUnusedLink() {
  if (wanted && !wanted.refused) announce(NO_FIGURE);
  if (wanted) wanted.refused = true;
}

// Once the reader has changed a linked scene, a reload must not put the link's back over theirs.
export function forgetLink() {
  if (!wanted && location.hash.startsWith("#scene="))
    history.replaceState(null, "", location.pathname + location.search);
}

// `whole` is the scene with its map. `moved` leaves out a map that is still the one in the figure's cell.
export function linkTo({ lesson, cell, index }, whole, moved) {
  const hashes = [whole, moved].map((word) => `#scene=${cell}.${index}.${word}`);
  const hash = hashes.find((it) => it.length <= LONGEST);
  if (!hash) return { note: "This map is too large for a link. Save it as a file instead." };
  const line = new URL(`${lesson ? encodeURIComponent(lesson) : "index"}.html${hash}`, location.href).href;
  if (hash !== hashes[0])
    return { line, note: "The map is too large for a link, so this one holds only the settings." };
  return { line, note: "The link opens this page at this scene. It holds none of your code." };
}
