// Puts the engine, the scripts, the style and the examples into one HTML file. It runs in this folder.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import type { Example } from "./page/gallery.ts";

const MOST_BYTES = 5_000_000;

const text = (path: string): string => readFileSync(path, "utf8");

function bundled(entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: "es2022",
    loader: { ".toml": "text" },
  });
  return outputFiles.map((file) => file.text).join("");
}

function examples(): Example[] {
  const configs = readdirSync("../configs").filter((file) => file.endsWith(".toml")).sort();
  const problem = (name: string): Example => {
    const cases = readdirSync(`../problems/${name}/cases`).filter((file) => file.endsWith(".in")).sort();
    const shown = cases.find((file) => file.startsWith("sample")) ?? cases[0];
    return { name, config: text(`../problems/${name}/problem.toml`), input: text(`../problems/${name}/cases/${shown}`) };
  };
  return [
    ...configs.map((file) => ({ name: file.replace(/\.toml$/, ""), config: text(`../configs/${file}`) })),
    ...readdirSync("../problems").sort().map(problem),
  ];
}

/** JSON that cannot end the element that it stands in. */
const embedded = (data: unknown): string => JSON.stringify(data).replaceAll("<", "\\u003c");

const parts: Record<string, string> = {
  style: bundled("page/style.css"),
  examples: embedded(examples()),
  worker: embedded(bundled("page/worker.ts")),
  engine: gzipSync(readFileSync("generated/engine_bg.wasm"), { level: 9 }).toString("base64"),
  script: bundled("page/main.ts"),
};
const page = text("page/index.html").replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");
const [out = "playground.html"] = process.argv.slice(2);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MOST_BYTES}`);
writeFileSync(out, page);
console.log(`wrote ${out}, ${(bytes / 1e6).toFixed(2)} MB`);
