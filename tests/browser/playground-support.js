// Opens the built playground, and works it as a visitor would.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { hotdice, root, visit } from "./support.js";

export const FILE = path.join(root, "bindings/web/playground.html");
export const URL = pathToFileURL(FILE).href;
export const DESK = { viewport: { width: 1280, height: 860 } };

export const fragment = (text) => `#rules=${deflateSync(text).toString("base64url")}`;
export const preset = (name) => ({ hash: `#preset=${name}` });

/** The first paragraph of the command's advice. */
export function advice(...args) {
  const options = { encoding: "utf8", stdio: "pipe" };
  return execFileSync(hotdice, ["advise", ...args, "--no-cache"], options).split("\n\n")[0];
}

/** A review takes seconds of a processor, which most tests have no use for. */
function openOnFindings() {
  // Read any sooner, a file's storage has at times come up empty after a reload.
  window.addEventListener("DOMContentLoaded", () => {
    sessionStorage["hotdice.results"] ??= JSON.stringify("findings");
  });
}

export function play(use, { hash = "", ...options } = {}) {
  return visit({ url: URL + hash }, { ...DESK, init: openOnFindings, ...options }, async (page) => {
    await settled(page);
    await use(page);
  });
}

/** Waits until the results are those of the rules that show. */
export async function settled(page) {
  await page.locator("#starting").waitFor({ state: "detached" });
  await page.locator('main[aria-busy="false"]').waitFor();
}

export async function openTab(page, name) {
  const side = ["Controls", "Rule file"].includes(name) ? "Rules" : "Results";
  const switcher = page.locator("#sides").getByRole("button", { name: side });
  if (await switcher.isVisible()) await switcher.click();
  await page.getByRole("tab", { name }).click();
  await settled(page);
  return page.getByRole("tabpanel", { name });
}

export const control = (page, label) =>
  page.locator("#controls").getByLabel(label, { exact: true });

export async function change(page, label, value) {
  await control(page, label).fill(value);
  await settled(page);
}

export async function pick(page, game) {
  await page.locator("#picker").selectOption(game);
  await settled(page);
}

export const figures = (page) => page.locator("#figures b").allTextContents();

export async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return fs.readFileSync(await file.path(), "utf8");
}

export async function ruleFile(page) {
  const panel = await openTab(page, "Download");
  return downloaded(page, panel.getByRole("button", { name: "house.toml" }));
}
