// Sends the values of a dragged figure to the editors that hold its functions.

const editors = new Map(); // by Python's name for one run of a cell

export const showValuesOf = (file, show) => editors.set(file, show);

// Returns what one figure calls with its functions. It clears what that figure showed before.
export function makeValues() {
  let before = [];
  return (functions) => {
    const files = functions.map(({ file }) => file);
    for (const file of new Set([...before, ...files])) {
      editors.get(file)?.(functions.flatMap((it) => (it.file === file ? it.lines : [])));
    }
    before = files;
  };
}
