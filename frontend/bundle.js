// Writes the bundles that are committed; build.py runs it. With --libraries, also the page's and their licences.
// With --check it writes nothing, and fails if a bundle is not what its sources give.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const VENDOR = "../patience/web/static/vendor";
const BUILT = "../patience/runtime/built";

async function bundled(entry, title, minify = false) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    minify,
    format: "esm",
    loader: { ".css": "text", ".html": "text" },
    banner: { js: `// ${title}, written by \`make bundle\` from frontend/${entry.split("/")[0]}/.` },
  });
  return outputFiles[0].text;
}

/** The text of each built file, by name. */
async function builtFiles() {
  return {
    "table.js": await bundled("table/table.js", "<patience-table>"),
    "table.d.ts": readFileSync("table/types.d.ts", "utf8"),
    "patience.js": await bundled("runtime/patience.js", "Sessions over the WebAssembly core", true),
    "page.js": await bundled("page/page.js", "The script of a one-file page", true),
    "patience.d.ts": readFileSync("runtime/types.d.ts", "utf8").replaceAll("../table/types.js", "./table.js"),
  };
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
for (const [name, text] of Object.entries(await builtFiles())) {
  if (!checking) writeFileSync(`${BUILT}/${name}`, text);
  else if (readFileSync(`${BUILT}/${name}`, "utf8") !== text) {
    console.error(`${name} is older than its sources: run \`make bundle\``);
    process.exitCode = 1;
  }
}
if (process.argv.includes("--libraries")) await writeLibraries();
