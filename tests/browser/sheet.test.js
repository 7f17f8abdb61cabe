// The cheat sheet on paper, and the JavaScript in the manual.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import js from "@eslint/js";
import axe from "axe-core";
import { Linter } from "eslint";

import { ODD_NAMES, PHONE, SCREENSHOTS, cheatSheet, presets, visit } from "./support.js";

const LONG = new URL("../it/data/long-sheet.toml", import.meta.url).pathname;

for (const rules of [...presets(), LONG]) {
  const sheet = cheatSheet(rules);
  if (!sheet) continue;
  test(`the sheet of ${rules} is one page of A4 or Letter, and says what it scores`, () =>
    visit(sheet, {}, async (page) => {
      for (const format of ["A4", "Letter"]) {
        const pdf = await page.pdf({ format, path: `${SCREENSHOTS}/sheet-${sheet.stem}-${format}.pdf` });
        assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1, format);
      }
      const [, points] = (await page.locator("footer").innerText()).match(/sheet scores (\S+)/);
      assert.ok(Math.abs(points.replace(",", "") - sheet.json.cheat_sheet.expected_points) <= 0.005);
    }));
}

test("a sheet prints the numbers that were scored, fits a phone and passes axe", () => {
  const sheet = cheatSheet("farkle-facebook");
  return visit(sheet, PHONE, async (page) => {
    const { bank_from, die_cost, keep_most_up_to } = sheet.json.cheat_sheet;
    const totals = await page.locator(".figures b").allTextContents();
    assert.deepEqual(totals.map((it) => Number(it.replace(",", ""))), bank_from.flat().map((it) => Math.max(it, 300)));
    const rules = await page.locator("ol").textContent();
    assert.match(rules, new RegExp(`${keep_most_up_to} dice or fewer.*pays ${die_cost} a die`));
    // At 150 a die, these lose 50, 50, 100, 150, 150, 200 and 250.
    const listed = (await page.locator(".list .dice").allTextContents()).map((it) => it.replaceAll(" ", ""));
    assert.deepEqual(listed, ["444", "1", "5", "22222", "333", "2222", "222"]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    assert.deepEqual(violations.map((it) => `${it.id}: ${it.nodes[0].html}`), []);
  });
});

test("names on a sheet stay text", () =>
  visit(cheatSheet(ODD_NAMES, "--set", "reroll.times=1"), {}, async (page) => {
    assert.match(await page.locator(".prices th").first().textContent(), /^<\/template><i>pair/);
    assert.equal(await page.locator("img, u, .sheet script").count(), 0);
  }));

test("the manual's readers pass the linter", () => {
  const manual = fs.readFileSync(new URL("../../docs/strategy-file.md", import.meta.url), "utf8");
  const readers = [...manual.matchAll(/```js\n(export.*?)```/gs)].map((it) => it[1]);
  assert.equal(readers.length, 3);
  assert.deepEqual(readers.flatMap((it) => new Linter().verify(it, js.configs.recommended)), []);
});
