// Bundles the site into target/site. With `serve`, it then serves that folder. ./run builds the modules first.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const SITE = "../target/site";
const EXAMPLES = "../examples";

/** The texts of each example, by its name and then by path. */
function readExamples() {
  /** @type {Record<string, Record<string, string>>} */
  const examples = {};
  const entries = readdirSync(EXAMPLES, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && /\.(json|rhai|csv|xdb|mc\w+)$/.test(entry.name));
  for (const file of files.map((entry) => join(entry.parentPath, entry.name)).sort()) {
    const [name, ...path] = relative(EXAMPLES, file).split(sep);
    examples[name] ??= {};
    examples[name][path.join("/")] = readFileSync(file, "utf8");
  }
  return examples;
}

/** Those of the npm packages that are in the bundle. @param {esbuild.Metafile} metafile */
function licences(metafile) {
  const folders = Object.keys(metafile.inputs).map(
    (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0],
  );
  const texts = [`Lootsmith\n\n${readFileSync("../LICENSE-MIT", "utf8")}`];
  for (const folder of new Set(folders)) {
    if (folder)
      texts.push(
        `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(folder, "LICENSE"), "utf8")}`,
      );
  }
  return texts.join("\n\n");
}

rmSync(SITE, { recursive: true, force: true });
const context = await esbuild.context({
  entryPoints: ["src/main.tsx", "src/worker.ts"],
  absWorkingDir: process.cwd(),
  outdir: SITE,
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".wasm": "file" },
  // The report's modules must use this folder's libraries, and not copies of their own.
  alias: { preact: "preact", uplot: "uplot" },
  define: { EXAMPLES: JSON.stringify(readExamples()) },
  metafile: true,
});
const { metafile } = await context.rebuild();
cpSync("src/index.html", join(SITE, "index.html"));
writeFileSync(join(SITE, "licences.txt"), licences(metafile));

if (process.argv[2] === "serve") {
  const { port } = await context.serve({ servedir: SITE, host: "127.0.0.1" });
  console.log(`Serving http://127.0.0.1:${port}/`);
} else {
  await context.dispose();
}
