// Writes the page's program, its style, the compiled library and the licences to out/.
// Usage: node app.js WEB_FOLDER EXPLORER_FOLDER, in a folder that holds library.zip.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { pack } from "./packing.js";

const [web, explorer] = process.argv.slice(2);
const tools = fileURLToPath(new URL("..", import.meta.url));
const modules = join(tools, "node_modules");
const read = (...parts) => readFileSync(join(...parts), "utf8");

// The oldest that Pyodide supports, but for Firefox, which has module workers from 114. src/downloads.js names them.
const target = ["chrome112", "edge112", "firefox114", "safari16.4", "ios16.4"];
const shared = { bundle: true, minify: true, target, outdir: "out", nodePaths: [modules], metafile: true };
// Not a module, so that it also runs in a page that is opened from disk.
const page = await build({
  ...shared,
  entryPoints: [
    { in: join(web, "src/main.js"), out: "site" },
    join(web, "src/search.js"),
    join(web, "src/service_worker.js"),
  ],
  loader: { ".woff2": "binary" },
});
await build({ ...shared, entryPoints: [join(web, "src/site.css")] });
const worker = await build({ ...shared, entryPoints: [join(web, "src/worker.js")], format: "esm" });
await pack("pack_library");

const bundled = [page, worker]
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .flatMap((path) => path.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1] ?? []);
const isLicence = (name) => /^licen[cs]e/i.test(name);
const licenceOf = (folder) => read(folder, readdirSync(folder).find(isLicence));
const { version } = JSON.parse(read(modules, "pyodide/package.json"));
const licences = [
  [
    "This site",
    `It bundles Pyodide ${version}, whose source is at https://github.com/pyodide/pyodide, and the following.`,
  ],
  ...readdirSync(join(web, "licences")).map((name) => [basename(name, ".txt"), read(web, "licences", name)]),
  ["numpy and webcolors", read(tools, "wheel-licences.txt")],
  ["DejaVu Sans", read(explorer, "font/LICENSE")],
  ...[...new Set(bundled)].sort().map((name) => [name, licenceOf(join(modules, name))]),
];
writeFileSync(
  "out/licences.txt",
  `\ufeff${licences.map(([name, text]) => `======== ${name}\n\n${text}`).join("\n\n\n")}`,
);
