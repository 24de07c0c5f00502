// Writes the bundle that the page loads, and beside it the licence of every package in it.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const VENDOR = "../patience/web/static/vendor";

const { metafile } = await build({
  entryPoints: ["codemirror.js"],
  outdir: VENDOR,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  banner: { js: "// CodeMirror 6, written by `make bundle`. Its licences are in LICENSES.txt." },
});

const folders = Object.keys(metafile.inputs).flatMap((file) => file.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const notices = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${VENDOR}/LICENSES.txt`, notices.join(`\n${"-".repeat(78)}\n\n`));
