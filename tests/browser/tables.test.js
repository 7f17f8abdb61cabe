import assert from "node:assert/strict";
import { test } from "node:test";

import { ODD_NAMES, PHONE, cells, grid, report, visit } from "./support.js";

const greed = report("analyze", "greed");
const scores = greed.csv("distribution").filter((row) => row.n === "6");
const firstColumn = async (table) => (await cells(table)).map((row) => row[0].replaceAll(",", ""));

test("the odds of each score are those of the CSV, in three forms", () =>
  visit(greed, {}, async (page) => {
    const rows = await cells(grid(page, "Scores with 6 dice"));
    assert.deepEqual(rows[0], ["0", "2.31% 1 in 43.2 5/216", "100%"]);
    assert.equal(rows.length, scores.length);
    rows.forEach(([score, exactly, atLeast], place) => {
      const row = scores[place];
      assert.equal(score.replace(",", ""), row.score);
      assert.ok(exactly.endsWith(` ${row.probability_num}/${row.probability_den}`), exactly);
      assert.ok(Math.abs(parseFloat(atLeast) - 100 * row.at_least) <= 0.005, atLeast);
    });
  }));

test("a column sorts by value, up and then down, by keyboard too", () =>
  visit(greed, {}, async (page) => {
    const table = grid(page, "Scores with 6 dice");
    const header = table.getByRole("columnheader", { name: "Exactly" });
    for (const [sign, order] of [[1, "ascending"], [-1, "descending"]]) {
      await header.getByRole("button").press("Enter");
      const sorted = scores.toSorted((a, b) => sign * (a.probability - b.probability));
      assert.deepEqual(await firstColumn(table), sorted.map((row) => row.score));
      assert.equal(await header.getAttribute("aria-sort"), order);
    }
    await table.getByRole("button", { name: "Score" }).click();
    assert.deepEqual(await firstColumn(table), scores.map((row) => row.score));
    assert.equal(await header.getAttribute("aria-sort"), null);
  }));

test("scores too close for a float to tell apart keep their order", async () => {
  const odd = report("analyze", ODD_NAMES);
  const expected = odd.csv("distribution").filter((row) => row.n === "3").map((row) => row.score);
  await visit(odd, {}, async (page) => {
    assert.deepEqual(await firstColumn(grid(page, "Scores with 3 dice")), expected);
  });
});

test("a filter finds numbers and dice, on a phone too", () =>
  visit(greed, PHONE, async (page) => {
    const table = grid(page, "Scores with 6 dice");
    await table.getByRole("searchbox").fill("8000");
    assert.deepEqual(await firstColumn(table), ["8000"]);
    assert.equal(await table.locator("output").textContent(), `1 of ${scores.length} rows`);
    await table.getByRole("searchbox").fill("5/216");
    assert.equal((await firstColumn(table))[0], "0");
    await table.getByRole("searchbox").fill("4987");
    assert.deepEqual(await firstColumn(table), []);
    await table.getByRole("searchbox").fill("");
    assert.equal((await cells(table)).length, scores.length);

    const differences = grid(page, "gets wrong");
    await differences.getByRole("searchbox").fill("1, 1, 2, 3, 4");
    const rolls = greed.csv("differences").map((row) => row.dice);
    assert.deepEqual(await firstColumn(differences), rolls.filter((it) => it.includes("1 1 2 3 4")));
  }));
