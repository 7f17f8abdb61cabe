// The Review tab, and the page of `hotdice review`.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { change, downloaded, openTab, play, preset } from "./playground-support.js";
import { PHONE, SCREENSHOTS, report, visit } from "./support.js";

const pig = report("review", "pig");
const titles = pig.json.sections.map((it) => it.title);
const firstVisit = (name) => ({ ...preset(name), init: undefined });
const finished = (page) => page.locator('#review[aria-busy="false"]').waitFor({ timeout: 90_000 });
const headings = (page) => page.locator("#review .answers > :not(.stale) > h2").allTextContents();
const overflow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

test("a first visit opens on the review, which fills in and says what the command does", () =>
  play(async (page) => {
    assert.equal(await page.locator("#review-tab").getAttribute("aria-selected"), "true");
    // How many answers showed at each change of the page.
    await page.locator("#review .answers").evaluate((answers) => {
      const counts = (window.counts = new Set());
      const count = () => counts.add(answers.querySelectorAll(":scope > :not(.stale)").length);
      new window.MutationObserver(count).observe(answers, { attributes: true, subtree: true });
    });
    await finished(page);
    assert.deepEqual(await headings(page), titles);
    for (const [place, { findings }] of pig.json.sections.entries()) {
      const answer = page.locator("#review .answers > *").nth(place);
      assert.equal(await answer.locator("p").first().textContent(), findings[0].replaceAll("`", ""));
      assert.equal(await answer.locator("figure").count(), place === 5 ? 0 : 1, titles[place]);
    }
    await page.screenshot({ path: path.join(SCREENSHOTS, "playground-review.png") });

    await page.evaluate(() => window.counts.clear());
    await change(page, "Goal", "30");
    await finished(page);
    assert.ok((await page.evaluate(() => window.counts.size)) > 2);
    assert.match(await page.locator("#review").textContent(), /In Pig as built in it is 53\.06%/);

    await page.getByLabel("Say what my changes did").press("Space");
    await finished(page);
    assert.deepEqual(await headings(page), ["What changed?", ...titles]);
    assert.match(await page.locator("#review li").first().textContent(), /for two: down from 72/);

    const downloads = await openTab(page, "Download");
    const html = await downloaded(page, downloads.getByRole("button", { name: "review.html" }));
    assert.match(html, /<h1>A review of Pig<\/h1>/);
  }, firstVisit("pig")));

test("a review stops when its tab is left or it is cancelled, and starts again", () =>
  play(async (page) => {
    await openTab(page, "Odds");
    assert.equal(await page.locator("#review").getAttribute("aria-busy"), "false");
    const review = await openTab(page, "Review");
    await review.getByRole("button", { name: "Cancel" }).click();
    await review.getByText("The review was cancelled.").waitFor();
    await page.keyboard.press("Enter");
    await review.getByRole("heading", { name: titles[0] }).waitFor({ timeout: 90_000 });
  }, firstVisit("yahtzee")));

test("a game that is too large for a browser gets the command that reviews it", () =>
  play(async (page) => {
    await finished(page);
    assert.match(await page.locator("#review .command").textContent(), /^hotdice review \S+$/);
  }, firstVisit("maxi-yatzy")));

test("the page of a review fits a phone in the dark, and prints", async () => {
  await visit(pig, { ...PHONE, colorScheme: "dark" }, async (page) => {
    assert.equal(await overflow(page), 0);
    await page.getByRole("link", { name: titles[2] }).click();
    const { y } = await page.getByRole("heading", { name: titles[2] }).boundingBox();
    assert.ok(Math.abs(y) < 60);
    assert.ok((await page.locator("li").allTextContents()).includes("1 die: 20"));
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator(".chart.wide:visible").count(), 6);
    // Not every printer draws the gradients of pips.
    const die = await page.locator("i.d6").first().evaluate((it) => getComputedStyle(it).color);
    assert.equal(die, "rgb(28, 32, 38)");
  });
});
