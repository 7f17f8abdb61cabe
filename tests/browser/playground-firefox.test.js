// One pass through the playground in the Firefox on the path, which Playwright cannot drive.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { DESK, URL } from "./playground-support.js";
import { PHONE, SCREENSHOTS, findProgram } from "./support.js";

test("Firefox reviews, changes a rule, shares it, keeps it, advises, solves, plays, designs and prints", async (t) => {
  const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: DESK.viewport,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (it) => errors.push(it.message));
  const shows = (text) =>
    page.waitForFunction((text) => document.body.innerText.includes(text), { polling: 50 }, text);
  fs.mkdirSync(SCREENSHOTS, { recursive: true });
  const look = (name) => page.screenshot({ path: `${SCREENSHOTS}/playground-firefox-${name}.png` });

  await page.goto(URL);
  await shows("542.06");
  await shows("A game of Farkle for two takes");
  await look("review");
  await page.click('[aria-label="Raise straight"]');
  await shows("from 542.06");
  await page.click("#charts-tab");
  await look("charts");
  await page.click("#share");
  await shows("A link to these rules");
  const link = await page.$eval("#link input", (it) => it.value);

  await page.reload();
  await shows("from 542.06");
  await page.click("#delete");
  await page.evaluate((link) => void (location.href = link), link);
  await shows("was 1500");
  await page.click("#editor-tab");
  await page.click("#roll-tab");
  await page.type('[aria-label="Type a roll"]', "123456");
  await shows("1 2 3 4 5 6 scores 1550.");
  await shows("Keep 1 2 3 4 5 6 and throw 6 dice.");
  await look("roll");

  await page.select("#picker", "pig");
  await page.click("#game-tab");
  await shows("Solve the game");
  await page.click("#game .primary");
  await shows("The first player wins 53.06%");
  await look("game");

  await page.click("#play-tab");
  await page.select(".terms select", "real");
  await page.click(".setup .big");
  await shows("Computer wins about");
  await page.type('[aria-label="Type the dice"]', "6\n");
  await shows("Bank 6");
  await look("play");

  await page.click("#findings-tab");
  await page.click("#browse");
  await look("gallery");
  await page.type("#gallery input", "with powers");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows("The best turn of My game with powers");
  await page.click(".cm-line:nth-child(2)");
  await page.keyboard.press("End");
  await page.keyboard.type("\nsid");
  await shows("Faces are numbered from 1");
  await shows("Show line 3");
  await look("completion");
  await page.click(".cm-completionLabel");
  await page.keyboard.type("8");
  assert.equal(await page.$eval(".cm-line:nth-child(3)", (it) => it.textContent), "sides = 8");
  await page.click("#controls-tab");
  await page.click(".fold summary");
  await (await page.waitForSelector('[aria-label="Raise heat: At most"]')).click();
  await shows("A counter of 0 to 5");
  await page.waitForSelector('main[aria-busy="false"]:not(.outdated)');
  await page.pdf({ path: `${SCREENSHOTS}/playground-firefox-printed.pdf` });

  await page.setViewport(PHONE.viewport);
  await page.select("#picker", "farkle");
  await page.click('#sides [value="results"]');
  await page.click("#roll-tab");
  await page.click('#roll [aria-label="Add a 1"]');
  await shows("What to do");
  await look("phone");
  const bottom = await page.$eval(".verdict", (it) => it.getBoundingClientRect().bottom);
  assert.ok(Math.round(bottom) <= PHONE.viewport.height);
  assert.ok(await page.$eval("html", (it) => it.scrollWidth <= it.clientWidth));
  assert.deepEqual(errors, []);
});
