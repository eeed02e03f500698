// Bundle livebook/static into a folder, and print what assets.py must know of the result.

import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { argv } from "node:process";
import { build } from "esbuild";

const [source, outdir] = argv.slice(2);
/** @type {import("esbuild").BuildOptions} */
const common = {
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  sourcemap: true,
  metafile: true,
  preserveSymlinks: true,
  define: { "process.env.NODE_ENV": '"production"' },
};

/** @type {(...paths: string[]) => {in: string, out: string}[]} */
const named = (...paths) =>
  paths.map((path) => ({ in: join(source, path), out: path.split(/[/.]/)[1] }));

const features = readdirSync(source, { recursive: true })
  .filter((path) => path.endsWith("index.js"))
  .map((path) => ({ in: join(source, path), out: dirname(path) }));

const results = await Promise.all([
  // What two of these share goes into a chunk, so that a page has one copy of it.
  build({
    ...common,
    entryPoints: [...features, ...named("page/early.js", "page/main.js", "python/worker.js")],
    format: "esm",
    splitting: true,
  }),
  build({
    ...common,
    entryPoints: named("page/boot.js", "offline/service-worker.js"),
    format: "iife",
    external: ["./main.js"],
  }),
  build({
    ...common,
    entryPoints: named("page/styles.css"),
    assetNames: "[name]",
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
  }),
]);
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
// esbuild lists under an entry point every chunk that it needs, directly or not.
const first = Object.entries(results[0].metafile.outputs)
  .filter(([path]) => ["main.js", "question.js"].includes(basename(path)))
  .flatMap(([path, { imports }]) => [
    path,
    ...imports.filter(({ kind }) => kind === "import-statement").map((chunk) => chunk.path),
  ]);
console.log(JSON.stringify({ inputs, first: [...new Set(first.map((path) => basename(path)))] }));
