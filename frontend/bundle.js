// Writes the bundles that are committed: the table, and the libraries of the page with their licences.
// With --check it writes nothing, and fails if the table is not what its sources give.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const VENDOR = "../patience/web/static/vendor";
const BUILT = "../patience/runtime/built";

/** The text of each built file, by name. */
async function table() {
  const { outputFiles } = await build({
    entryPoints: ["table/table.js"],
    bundle: true,
    write: false,
    format: "esm",
    loader: { ".css": "text", ".html": "text" },
    banner: { js: "// <patience-table>, written by `make bundle` from frontend/table/." },
  });
  return { "table.js": outputFiles[0].text, "table.d.ts": readFileSync("table/types.d.ts", "utf8") };
}

async function writeLibraries() {
  const { metafile } = await build({
    entryPoints: ["codemirror.js", "diff3.js"],
    outdir: VENDOR,
    bundle: true,
    minify: true,
    platform: "neutral",
    mainFields: ["module", "main"],
    format: "esm",
    metafile: true,
    banner: { js: "// Written by `make bundle`. Its licences are in LICENSES.txt." },
  });
  const folders = Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`));
    const licence = readdirSync(folder).find((file) => file.startsWith("LICENSE"));
    return `${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, "utf8").trim()}\n`;
  });
  writeFileSync(`${VENDOR}/LICENSES.txt`, notices.join(`\n${"-".repeat(78)}\n\n`));
}

const checking = process.argv.includes("--check");
for (const [name, text] of Object.entries(await table())) {
  if (!checking) writeFileSync(`${BUILT}/${name}`, text);
  else if (readFileSync(`${BUILT}/${name}`, "utf8") !== text) {
    console.error(`${name} is older than its sources: run \`make bundle\``);
    process.exitCode = 1;
  }
}
if (!checking) await writeLibraries();
