// Finds the cell that a piece of work belongs to, after the lesson has changed or the file has been edited.
// A piece has the `id` of its cell, and the text that it had there as its `original`.

const firstFunction = (source) => source.match(/^def (\w+)/m)?.[1];
const isByPosition = (id) => /^cell-\d+$/.test(id); // of a notebook too old to have ids

const SIGNS = [
  (piece, cell) => piece.id === cell.id && piece.original === cell.source,
  (piece, cell) => piece.id === cell.id && !isByPosition(cell.id),
  (piece, cell) => cell.source.trim() && piece.original === cell.source,
  (piece, cell) => firstFunction(cell.source) && firstFunction(piece.original) === firstFunction(cell.source),
];

export function cellFor(piece, cells) {
  return SIGNS.reduce((found, fits) => found ?? cells.find((cell) => fits(piece, cell)), undefined);
}

// Returns a Map from piece to cell, in which no cell is used twice.
export function matchCells(pieces, cells) {
  const found = new Map();
  for (const fits of SIGNS) {
    for (const piece of pieces.filter((each) => !found.has(each))) {
      const taken = new Set(found.values());
      const cell = cells.find((each) => !taken.has(each) && fits(piece, each));
      if (cell) found.set(piece, cell);
    }
  }
  return found;
}
