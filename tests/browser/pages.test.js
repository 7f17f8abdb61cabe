// What holds for every page, on every kind of screen.
import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { ODD_NAMES, PHONE, SCREENSHOTS, cells, grid, report, visit } from "./support.js";

const reports = {
  "named-faces": report("analyze", "wreck-divers"),
  analyze: report("analyze", "greed"),
  card: report("analyze", "generala"),
  "card-balance": report("balance", "generala"),
  "odd-names": report("analyze", ODD_NAMES),
  balance: report("balance", "farkle-flat"),
  compare: report("compare", "farkle", "zilch"),
  simulate: report("simulate", "farkle", "--players", "4", "--games", "5000", "--even-seats"),
  "compare-games": report("compare", "pig", "two-dice-pig", "--players", "3", "--games", "2000"),
  "sweep-players": report("sweep", "pig", "--vary", "players=2..8", "--games", "2000"),
  sweep: report("sweep", "greed", "--vary", "straight=-100..900:100", "--vary", "dice=5,6"),
};
const screens = {
  desk: { viewport: { width: 1200, height: 900 } },
  "dark-phone": { ...PHONE, colorScheme: "dark" },
};

for (const [name, written] of Object.entries(reports)) {
  for (const [screen, options] of Object.entries(screens)) {
    test(`${name} on a ${screen} fits, has legible charts and passes axe`, () =>
      visit(written, options, async (page) => {
        await page.screenshot({ path: `${SCREENSHOTS}/${name}-${screen}.png`, fullPage: true });
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, options.viewport.width);

        assert.equal(await page.locator("svg:visible").count(), await page.locator("figure").count());
        const sizes = await page.locator("svg:visible text").evaluateAll((texts) =>
          texts.map((it) => {
            const { a, b } = it.getScreenCTM();
            return Math.hypot(a, b) * parseFloat(getComputedStyle(it).fontSize);
          }),
        );
        assert.ok(sizes.length > 10 && Math.min(...sizes) >= 9, `${Math.min(...sizes)}px`);

        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        assert.deepEqual(violations.map((it) => `${it.id}: ${it.nodes[0].html}`), []);
      }));
  }
}

test("dark mode darkens the page, and lightens its text and that of its charts", async () => {
  for (const colorScheme of ["light", "dark"]) {
    await visit(reports.analyze, { colorScheme }, async (page) => {
      const isLight = await page.evaluate(() => {
        const { backgroundColor, color } = getComputedStyle(document.body);
        // Text on a coloured bar keeps its ink.
        const onPaper = 'svg text:not([fill="#101010"], [fill="#FFFFFF"])';
        const inks = [...document.querySelectorAll(onPaper)].map((it) => getComputedStyle(it).fill);
        return [backgroundColor, color, ...inks].map((rgb) => rgb.match(/\d+/)[0] > 127);
      });
      assert.equal(isLight[0], colorScheme === "light");
      assert.deepEqual(new Set(isLight.slice(1)), new Set([colorScheme === "dark"]));
    });
  }
});

test("without JavaScript all is there but the controls and the explorer", () =>
  visit(reports.analyze, { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator("button:visible, input:visible").count(), 0);
    assert.equal(await page.locator("svg:visible").count(), 7);
    assert.match(await page.locator("#roll-explorer").innerText(), /needs JavaScript/);
    const scores = grid(page, "Scores with 1 die");
    assert.equal(await scores.locator("tbody tr:visible").count(), 0);
    await scores.locator("summary").click();
    assert.equal(await scores.locator("tbody tr:visible").count(), 3);
  }));

test("a chart has its figures in words", () =>
  visit(reports.analyze, {}, async (page) => {
    await page.getByRole("img", { name: /^Mean score.*: 25 at 1; 50 at 2;.*2\.31% at 6/ }).waitFor();
    await page.getByRole("img", { name: /^Bank or throw.*1 die: bank from 350\./ }).waitFor();
  }));

test("names from a rule file stay text", () =>
  visit(reports["odd-names"], {}, async (page) => {
    const { name, findings } = reports["odd-names"].json;
    assert.equal(await page.locator("h1").textContent(), name);
    assert.equal(await page.title(), `${name} · hotdice`);
    assert.equal(await page.locator("#findings p").first().textContent(), findings[0]);
    assert.equal(await page.locator("img, u").count(), 0);
    assert.match((await cells(grid(page, "Combinations")))[0][0], /^<\/template><i>pair & "co"/);
    assert.match(await page.locator(".explorer dd").first().textContent(), /<\/template><i>pair/);
  }));

test("dice show pips, unless they have more than six sides", async () => {
  const pips = (page, face) =>
    page.locator(`.faces .d${face}`).evaluate((it) => {
      return getComputedStyle(it).backgroundImage.split("radial-gradient").length - 1;
    });
  await visit(reports.analyze, {}, async (page) => {
    for (const face of [1, 2, 3, 4, 5, 6]) assert.equal(await pips(page, face), face);
  });
  await visit(reports["odd-names"], {}, async (page) => assert.equal(await pips(page, 3), 0));
});
