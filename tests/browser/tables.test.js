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
    assert.deepEqual(await firstColumn(table), ["4800", "8000"]);
    assert.match(await table.locator("output").textContent(), /^No match; the nearest in “Score”: 2 of/);
    await table.getByRole("searchbox").fill("");
    assert.equal((await cells(table)).length, scores.length);

    const differences = grid(page, "gets wrong");
    const rolls = greed.csv("differences").map((row) => row.dice);
    const expected = rolls.filter((it) => /1.*1.*2.*3.*4/.test(it));
    for (const typed of ["1, 1, 2, 3, 4", "4 1 3 1 2", "41312", "[2, 1, 4, 3, 1]"]) {
      await differences.getByRole("searchbox").fill(typed);
      assert.deepEqual(await firstColumn(differences), expected, typed);
    }
  }));

test("headings stay in view as a table scrolls, and sorting returns to the top", () =>
  visit(greed, PHONE, async (page) => {
    const table = grid(page, "Scores with 6 dice");
    const box = table.locator(".scroll");
    await box.evaluate((it) => it.scrollTo(0, 1e5));
    assert.ok((await box.evaluate((it) => it.scrollTop)) > 0);
    const [outer, heading] = [await box.boundingBox(), await table.locator("th").first().boundingBox()];
    assert.ok(Math.abs(heading.y - outer.y) < 2 && outer.height < PHONE.viewport.height);
    await table.getByRole("button", { name: "Exactly" }).click();
    assert.equal(await box.evaluate((it) => it.scrollTop), 0);
  }));

test("the varied columns of a sweep stay in view", () => {
  const varied = ["--vary", "low_straight=500,1000", "--vary", "high_straight=750,1500"];
  return visit(report("sweep", "kcd", ...varied), PHONE, async (page) => {
    const table = grid(page, "Each variant");
    await table.locator("td.pinned").first().waitFor();
    const lefts = () =>
      table.locator("tbody tr").first().evaluate((row) => [...row.cells].map((it) => it.getBoundingClientRect().x));
    const before = await lefts();
    await table.locator(".scroll").evaluate((it) => it.scrollTo(1e5, 0));
    const moved = (await lefts()).map((x, column) => Math.abs(x - before[column]) > 1);
    assert.deepEqual(moved.slice(0, 3), [false, false, true]);
  });
});

for (const rules of ["greed", "farkle", "kcd", "cul-de-chouette"]) {
  test(`no table of ${rules} is clipped on a phone`, () =>
    visit(report("analyze", rules), PHONE, async (page) => {
      const clipped = await page.evaluate(() => {
        document.querySelectorAll("details").forEach((it) => (it.open = true));
        const boxes = [...document.querySelectorAll(".scroll")];
        return boxes.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.ariaLabel);
      });
      assert.deepEqual(clipped, []);
    }));
}

test("on paper, folds are open, even without JavaScript", () =>
  visit(greed, { javaScriptEnabled: false }, async (page) => {
    await page.emulateMedia({ media: "print" });
    const table = grid(page, "Scores with 1 die");
    const { height } = await table.boundingBox();
    assert.ok(height > 100, `${height}px`);
  }));

test("a sweep's filter says in which column a variant is nearest, and a phone shows the target", () => {
  const sweep = report("sweep", "greed", "--vary", "straight=0..3000:250", "--target", "turn_points=600");
  const nearest = sweep.json[0].straight.toString();
  return visit(sweep, PHONE, async (page) => {
    const table = grid(page, "Each variant");
    const { x, width } = await table.locator("th", { hasText: "Best turn" }).boundingBox();
    assert.ok(x + width < PHONE.viewport.width);
    await table.getByRole("searchbox").fill("600");
    assert.match(await table.locator("output").textContent(), /nearest in “straight” or “Best turn”/);
    const shown = await firstColumn(table);
    assert.ok([nearest, "500", "750"].every((it) => shown.includes(it)), `${shown}`);
  });
});
