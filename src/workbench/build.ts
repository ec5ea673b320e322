// Puts the page, its workers and the compiled engine into one file.
//
//   node build.ts ENGINE_FOLDER EMSCRIPTEN_FOLDER OUTPUT
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions } from "esbuild";
import { notices } from "./notices.ts";
import { examples } from "./views/examples.ts";

const [engineFolder = "", emscripten = "", output = ""] = process.argv.slice(2).map((path) => resolve(path));
const here = import.meta.dirname;

async function bundle(entry: string, options: BuildOptions): Promise<{ script: string; style: string }> {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [join(here, entry)],
    bundle: true,
    minify: true,
    legalComments: "none",
    target: "es2022",
    outdir: "unwritten",
    write: false,
  });
  const ending = (suffix: string): string =>
    outputFiles.find(({ path }) => path.endsWith(suffix))?.text ?? "";
  return { script: ending(".js"), style: ending(".css") };
}

const worker = await bundle("crew/worker.ts", {
  alias: { "oddsmith:engine": join(engineFolder, "engine.mjs") },
  define: { "import.meta.url": '"blob:"' },
});

const built = {
  ENGINE: gzipSync(readFileSync(join(engineFolder, "engine.wasm")), { level: 9 }).toString("base64"),
  WORKER: worker.script,
  EXAMPLES: Object.fromEntries(
    examples.map(({ file }) => [file, readFileSync(join(here, "../../examples", file), "utf8")]),
  ),
  NOTICES: notices(emscripten),
};
const page = await bundle("main.tsx", {
  define: Object.fromEntries(Object.entries(built).map(([name, value]) => [name, JSON.stringify(value)])),
});

// esbuild escapes what would close the script, but not what would open a comment in it.
const script = page.script.replaceAll("<!--", "\\x3c!--");
// The browser itself then sees to it that nothing is fetched or sent, and that no other script runs.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "form-action 'none'",
  "base-uri 'none'",
].join("; ");

const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>Oddsmith</title>
<style>${page.style}</style>
</head>
<body>
<noscript>The workbench needs JavaScript.</noscript>
<script>${script}</script>
</body>
</html>
`;
writeFileSync(`${output}.part`, html);
renameSync(`${output}.part`, output);
