// Runs the built command, and opens its pages in the Chromium on the path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { parse } from "csv-parse/sync";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const hotdice = process.env.HOTDICE ?? path.join(target, "release", "hotdice");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hotdice-pages-"));

export const ODD_NAMES = path.join(root, "tests/it/data/odd-names.toml");
export const SCREENSHOTS = path.join(target, "screenshots");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

export function findProgram(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return paths.find(fs.existsSync) ?? assert.fail(`install ${names[0]}`);
}

const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

export function presets() {
  return JSON.parse(execFileSync(hotdice, ["rules", "--format", "json"])).map((it) => it.name);
}

export function report(...args) {
  return written("index.html", args);
}

/** A turn of one throw has none, and neither has one with triggers or a bag. */
export function cheatSheet(rules, ...args) {
  const sheet = written("cheat-sheet.html", ["turn", rules, ...args]);
  return sheet.json.cheat_sheet && { ...sheet, stem: path.parse(rules).name };
}

/** Runs a command into a folder of its own. The page is copied out, as someone would share it. */
function written(name, args) {
  const out = fs.mkdtempSync(path.join(scratch, "out-"));
  const json = execFileSync(hotdice, [...args, "--out", out, "--format", "json"], {
    env: { ...process.env, HOTDICE_CACHE: scratch },
    stdio: "pipe",
    maxBuffer: 1e8,
  });
  if (fs.existsSync(path.join(out, name))) fs.copyFileSync(path.join(out, name), `${out}.html`);
  return {
    url: pathToFileURL(`${out}.html`).href,
    json: JSON.parse(json),
    csv: (name) => parse(fs.readFileSync(path.join(out, `${name}.csv`)), { columns: true }),
  };
}

/** Uses a page, and fails if it fetches anything, opens a dialog or complains. */
export async function visit({ url }, { init, ...options }, use) {
  const context = await browser.newContext({ offline: true, ...options });
  if (init) await context.addInitScript(init);
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const incidents = [];
  const isOwn = (address) => address === url.split("#")[0] || address.startsWith("blob:");
  page.on("request", (it) => isOwn(it.url()) || incidents.push(`fetched ${it.url()}`));
  page.on("console", (it) => incidents.push(it.text()));
  page.on("pageerror", (it) => incidents.push(it.message));
  page.on("dialog", (it) => incidents.push(`dialog ${it.message()}`) && it.dismiss());
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
  }
  assert.deepEqual(incidents, []);
}

/** Serves texts by their paths on this machine, for as long as `use` takes. */
export async function serve(files, use) {
  const server = http.createServer(({ url }, response) => {
    const type = url.endsWith("js") ? "text/javascript" : "text/html";
    response.writeHead(files[url] ? 200 : 404, { "content-type": type }).end(files[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await use(`http://127.0.0.1:${server.address().port}/`);
  } finally {
    server.close();
  }
}

export function grid(page, title) {
  return page.locator(".grid", { has: page.locator("h3", { hasText: title }) });
}

/** The text of each cell in each row that shows. */
export function cells(grid) {
  const text = (rows) => rows.map((row) => [...row.cells].map((it) => it.textContent.trim()));
  return grid.locator("tbody tr:visible").evaluateAll(text);
}
