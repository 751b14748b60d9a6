// The lesson's notebook, with the reader's code, verdicts and painted maps in it.

import { toBase64 } from "./files.js";
import { isOwn, isPass } from "./work.js";

export const MAPS = "painted_maps"; // in the metadata of a cell that carries maps
const PATIENCE_MS = 5000;
export const textOf = (cell) => [cell.source ?? ""].flat().join("").replaceAll("\r\n", "\n");

function savedOutput({ kind, text }) {
  if (kind === "result") return { output_type: "display_data", data: { "text/plain": text }, metadata: {} };
  return { output_type: "stream", name: kind === "error" ? "stderr" : "stdout", text };
}

function asPython(value) {
  if (!Array.isArray(value))
    return { true: "True", false: "False", null: "None" }[JSON.stringify(value)] ?? JSON.stringify(value);
  if (typeof value[0] !== "string") return `(${value.map(asPython).join(", ")})`;
  return `[\n${value.map((row) => `        ${asPython(row)},\n`).join("")}    ]`;
}

// As code, so that the map is there in any notebook program, and when the work is marked.
function mapsSource(levels) {
  const scenes = levels.map(({ scene }) => {
    const lines = Object.entries(scene).map(([name, value]) => `    ${asPython(name)}: ${asPython(value)},\n`);
    return `{\n${lines.join("")}}`;
  });
  return [
    "# The map that you painted on the website. The figure below starts with it.",
    "from lessons_lib.explorer import start_with_map",
    "",
    `start_with_map(${scenes.join(", ")})`,
  ].join("\n");
}

// The newest version for each figure of a cell. A cell with one map may have stored it under two numbers.
function paintedLevels(cell) {
  const stored = cell.work.all("level");
  const live = cell.figures().flatMap(({ map }, figure) => (map?.state.own ? { ...map.state.own, figure } : []));
  const count = cell.figures().filter((figure) => figure.paints()).length;
  const newest = count > 1 ? [...new Map(stored.map((it) => [it.figure, it])).values()] : stored.slice(-1);
  return (stored.length ? newest : live)
    .filter(({ given }) => !given)
    .sort((a, b) => a.figure - b.figure)
    .map(({ figure, scene }) => ({ figure, scene }));
}

// The page's copy of the notebook has addresses for its pictures. With no network, the work goes without them.
export async function withPictures(pagesCopy) {
  const notebook = structuredClone(pagesCopy);
  const outputs = notebook.cells.flatMap((cell) => cell.outputs ?? []);
  const pictured = outputs.filter(({ data }) => data?.["image/png"]?.includes("."));
  const fill = async ({ data }) => {
    const address = data["image/png"];
    delete data["image/png"];
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.headers.get("Content-Type") === "image/png")
      data["image/png"] = toBase64(await response.arrayBuffer());
  };
  await Promise.allSettled(pictured.map(fill));
  return notebook;
}

export function withWork(notebook, cells) {
  const hasIds = notebook.nbformat_minor >= 5;
  const saved = [...notebook.cells];
  const newCell = (id, source, metadata = {}) => ({
    cell_type: "code",
    ...(hasIds && { id: id.replace(/[^\w-]/g, "-").slice(0, 64) }),
    metadata,
    source,
    outputs: [],
    execution_count: null,
  });
  let above = null;
  for (const cell of cells.filter(({ element }) => !element.hidden)) {
    let place = isOwn(cell.id) ? null : saved[cell.index];
    const [results, levels] = [cell.results(), paintedLevels(cell)];
    if (!place && !results && !levels.length) continue;
    if (!place) {
      place = newCell(cell.id, cell.text());
      const isAtEnd = !above || (isOwn(cell.id) && !cell.below);
      notebook.cells.splice(isAtEnd ? notebook.cells.length : notebook.cells.indexOf(above) + 1, 0, place);
    }
    if (results)
      Object.assign(place, { source: cell.text(), outputs: results.map(savedOutput), execution_count: null });
    if (levels.length) {
      const carrier = newCell(`map-${cell.id}`, mapsSource(levels), { tags: ["jupyter"], [MAPS]: levels });
      notebook.cells.splice(notebook.cells.indexOf(place), 0, carrier);
    }
    above = place;
  }
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

// The cells that passed when they last finished, but have other code in them now.
export const passesLeftOut = (cells) =>
  cells.filter((cell) => cell.work.standing()?.outputs.some(isPass) && !cell.results()?.some(isPass));
