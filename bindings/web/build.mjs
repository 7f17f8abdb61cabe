// Builds the npm package into dist/, and the playground into playground.html.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const WASM = "wasm32-unknown-unknown";
const STYLE_SHEETS = [
  "../../src/report/page/page.css",
  "playground/playground.css",
  "playground/editor.css",
  "playground/gallery.css",
  "playground/play/play.css",
  "playground/print.css",
];
const target = path.resolve(
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url)),
  "web",
);
process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/** @type {(program: string, ...args: string[]) => void} */
const run = (program, ...args) =>
  // Standard output is left to `npm pack`, which prints the archive's name there.
  void execFileSync(program, args, {
    stdio: [0, 2, 2],
    shell: program === "npm" && os.platform() === "win32",
  });
/** @type {(program: string, ...args: string[]) => string} */
const output = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", stdio: [0, "pipe", 2] }).trim();
/** @param {string} file */
const read = (file) => fs.readFileSync(file, "utf8");

function installTools() {
  const changed = (/** @type {string} */ file) =>
    fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json"))
    run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
  if (fs.existsSync(output("rustc", "--print", "target-libdir", "--target", WASM))) return;
  if (os.platform() === "linux") process.env.PATH = output("../../.ci/toolchain");
  else run("rustup", "target", "add", WASM);
}

/**
 * Writes the WebAssembly and its bindings into generated/.
 * @param {string[]} features Cargo's flags for them.
 */
function buildWasm(...features) {
  // Without the second flag, the file would hold the path of the builder's home.
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${os.homedir()}=~`];
  const config = `target.${WASM}.rustflags=${JSON.stringify(flags)}`;
  const common = ["--locked", "--target-dir", target];
  const forWasm = ["--profile", "wasm", "--target", WASM, "--config", config];
  run("cargo", "build", ...common, "-p", "hotdice-web", ...features, ...forWasm);
  const built = path.join(target, WASM, "wasm", "hotdice_web.wasm");
  run("cargo", "run", ...common, "-p", "hotdice-bindgen", "--", built, "generated");
  // It goes inside the scripts, so that no bundler or host has a second file to find.
  const gzip = gzipSync(fs.readFileSync("generated/hotdice_web_bg.wasm"), { level: 9 });
  const xz = fs.readFileSync("generated/hotdice_web_bg.xz");
  for (const [name, text] of Object.entries({ gzip: gzip.toString("base64"), xz: base91(xz) })) {
    fs.writeFileSync(`generated/${name}.js`, `export default "${text}";\n`);
    fs.writeFileSync(
      `generated/${name}.d.ts`,
      "declare const text: string;\nexport default text;\n",
    );
  }
}

/**
 * Two characters for every 13 bits, which saves 240 kB over base64. A last one counts the bytes of
 * padding. `js/compile.ts` reads it.
 * @param {Buffer} bytes
 */
function base91(bytes) {
  const codes = Array.from({ length: 94 }, (_, place) => 33 + place);
  const digits = codes.filter((code) => !'"<\\'.includes(String.fromCharCode(code)));
  const pairs = Math.ceil((8 * bytes.length) / 13);
  const [padded, text] = [Buffer.concat([bytes, Buffer.alloc(2)]), Buffer.alloc(2 * pairs)];
  for (let pair = 0; pair < pairs; pair++) {
    const value = (padded.readUIntLE((13 * pair) >> 3, 3) >> ((13 * pair) & 7)) & 0x1fff;
    text.set([digits[Math.floor(value / 91)], digits[value % 91]], 2 * pair);
  }
  return text.toString("ascii") + (((13 * pairs) >> 3) - bytes.length);
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(entry, options) {
  const { build } = await import("esbuild");
  const settings = { entryPoints: [entry], bundle: true, target: "es2022", ...options };
  const { outputFiles, metafile } = await build({ ...settings, write: false, metafile: true });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

async function buildPackage() {
  fs.rmSync("dist", { recursive: true, force: true });
  const declare = ["--declaration", "--emitDeclarationOnly", "--stripInternal", "--outDir", "dist"];
  const language = [
    "--strict",
    "--skipLibCheck",
    "--target",
    "esnext",
    "--moduleResolution",
    "bundler",
  ];
  run(process.execPath, "node_modules/typescript/bin/tsc", "js/index.ts", ...declare, ...language);
  fs.writeFileSync("dist/node.cjs", (await bundle("js/node.ts", { platform: "node" })).text);
  const browser = await bundle("js/browser.ts", { format: "esm" });
  fs.writeFileSync("dist/browser.mjs", browser.text);
  fs.writeFileSync("dist/LICENSE", licences(browser.inputs));
}

/**
 * The licences of hotdice, of its font and of the npm packages among some files.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const folders = new Set(
    inputs.flatMap((it) => it.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const ofPackage = (/** @type {string} */ folder) => {
    const { name, license, author } = JSON.parse(read(`${folder}/package.json`));
    return [
      name,
      fs.existsSync(`${folder}/LICENSE`) ? read(`${folder}/LICENSE`) : `${license}, by ${author}`,
    ];
  };
  const own = [
    ["hotdice", read("../../LICENSE")],
    ["DejaVu Sans", read("../../docs/dejavu-font-licence.txt")],
  ];
  return [...own, ...[...folders].map(ofPackage)]
    .map(([name, text]) => `${name}\n\n${text.trim()}\n`)
    .join("\n\n");
}

async function buildPlayground() {
  const worker = await bundle("playground/worker.ts", { minify: true });
  const define = { WORKER_SOURCE: JSON.stringify(worker.text) };
  const script = await bundle("playground/main.ts", {
    format: "esm",
    minify: true,
    define,
    loader: { ".toml": "text" },
  });
  const packed = JSON.stringify(base91(gzipSync(script.text, { level: 9 })));
  const loader = await bundle("playground/loader.ts", {
    format: "esm",
    minify: true,
    define: { PACKED_SCRIPT: packed },
  });
  const hash = (/** @type {string} */ text) => createHash("sha256").update(text).digest("base64");
  /** @type {Record<string, string>} */
  const parts = {
    hashes: [loader, script].map(({ text }) => `'sha256-${hash(text)}'`).join(" "),
    style: `<style>${STYLE_SHEETS.map(read).join("")}</style>`,
    licences: licences([...script.inputs, ...loader.inputs])
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;"),
    script: `<script type="module">${loader.text}</script>`,
    version: JSON.parse(read("package.json")).version,
  };
  fs.writeFileSync(
    "playground.html",
    read("playground/index.html").replace(/{{(\w+)}}/g, (_, name) => parts[name]),
  );
  console.error(`Wrote ${path.resolve("playground.html")}, and the package in dist/ beside it`);
}

installTools();
buildWasm();
await buildPackage();
// The playground has no room for what only the package does.
buildWasm("--no-default-features");
await buildPlayground();
