import assert from "node:assert/strict";
import { test } from "node:test";

import { ODD_NAMES, PHONE, report, visit } from "./support.js";

const straights = report("analyze", "greed-straight");

const divers = report("analyze", "wreck-divers");

const roll = async (page) => (await page.locator(".roll i").allTextContents()).join(" ");
const points = (page) => page.locator(".explorer .partition > b").allTextContents();

/** Clicks in each roll, and reads each scorer's points and the optimal partition as the CSV has it. */
function enterEach(rolls) {
  const explorer = document.querySelector(".explorer");
  const all = (selector, within = explorer) => [...within.querySelectorAll(selector)];
  const spell = (piece) => {
    const [name, paid] = piece.querySelector("small").childNodes;
    const dice = piece.querySelector(".dice").textContent.trim();
    return `${name.textContent} [${dice}]${paid.textContent.replaceAll(",", "")}`;
  };
  return rolls.map((dice) => {
    explorer.querySelector(".clear").click();
    dice.forEach((face) => explorer.querySelector(`.faces [value="${face}"]`).click());
    return {
      points: all(".partition > b").map((it) => it.textContent.replaceAll(",", "")),
      partition: all(".piece:not(.unused)", all("dd")[0]).map(spell).join(" + "),
    };
  });
}

for (const [name, written, order] of [
  ["greed-straight, in any order", straights, "toReversed"],
  ["cul-de-chouette-kata, in the order thrown", report("analyze", "cul-de-chouette-kata"), "slice"],
  ["wreck-divers, whose faces have names", divers, "toReversed"],
  ["rules with wilds and 19-digit scores", report("analyze", ODD_NAMES), "toReversed"],
]) {
  test(`the explorer agrees with rolls.csv on every roll of ${name}`, () =>
    visit(written, {}, async (page) => {
      const rows = written.csv("rolls");
      const scorers = ["optimal", ...Object.keys(rows[0]).slice(7)];
      const seen = await page.evaluate(enterEach, rows.map((row) => row.dice.split(" ")[order]()));
      assert.ok(rows.length > 200);
      rows.forEach((row, place) => {
        assert.deepEqual(seen[place].points, scorers.map((scorer) => row[scorer]), row.dice);
        // The page shortens long names.
        const expected = row.partition.includes("[") ? row.partition : "";
        assert.equal(seen[place].partition.replace(/w+…/, ""), expected.replace(/w{9,}/, ""));
      });
    }));
}

test("it opens on a roll that an engine gets wrong, and says by how much", () =>
  visit(straights, {}, async (page) => {
    assert.equal(await roll(page), "1 2 3 4 5 6");
    assert.deepEqual((await points(page)).slice(0, 2), ["2,100", "2,000"]);
    assert.equal(await page.locator(".explorer dt").nth(1).textContent(), "greedy 100 too low");
    assert.match(await page.locator(".chance").textContent(), /1\.54%, or 1 in 64\.8 \(5\/324\)/);
    await page.getByRole("button", { name: "Add a 5" }).click();
    assert.equal(await roll(page), "5");
  }));

test("the keyboard alone works it, and the focus stays in it", () =>
  visit(straights, {}, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.getByRole("link", { name: "Roll explorer" }).press("Enter");
    await press("Tab", "Enter", "Space");
    assert.equal(await roll(page), "1 1");
    await press("3", "4", "5", "6", "1", "1");
    assert.equal(await roll(page), "3 4 5 6 1 1");
    await press(...Array(9).fill("Tab"), "Enter", "Enter", "Enter");
    assert.equal(await roll(page), "6 1 1");
    assert.equal((await points(page))[0], "200");
    await press("Enter", "Enter", "Enter");
    assert.equal(await page.locator(".chance").textContent(), "No dice yet.");
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Add a 1");
  }));

test("a throw picks each roll by its chance, and a roll the dice cannot show is said to be so", async () => {
  const odd = report("analyze", ODD_NAMES);
  const rows = odd.csv("rolls").filter((row) => row.n === "3");
  await visit(odd, {}, async (page) => {
    for (const luck of [0, 0.3, 0.77, 0.999999]) {
      await page.evaluate((luck) => void (Math.random = () => luck), luck);
      await page.getByRole("button", { name: "Throw", exact: true }).click();
      let sum = 0;
      assert.equal(await roll(page), rows.find((row) => (sum += Number(row.probability)) > luck).dice);
    }
    await page.getByRole("button", { name: "Add a w" }).click({ clickCount: 3 });
    assert.equal(await page.locator(".chance").textContent(), "These dice cannot show w w w.");
    assert.ok(await page.locator(".explorer .scorings").isHidden());
  });
});

test("it takes a typed roll, and the page below it stays where it is", () =>
  visit(straights, PHONE, async (page) => {
    const below = () => page.locator("#files").evaluate((it) => it.offsetTop);
    const start = await below();
    for (const [typed, dice] of [["511", "5 1 1"], ["1, 1, 1, 5, 5, 2", "1 1 1 5 5 2"], ["", ""], ["17", ""]]) {
      await page.getByRole("textbox", { name: "Type a roll" }).fill(typed);
      assert.equal(await roll(page), dice);
      assert.equal(await below(), start, typed);
    }
    assert.equal(await page.locator(".chance").textContent(), "No die has the face 7.");
  }));

test("where order matters, it says what another order scores", () =>
  visit(report("analyze", "cul-de-chouette-kata"), {}, async (page) => {
    await page.getByRole("textbox").fill("413");
    assert.match(await page.locator(".chance").textContent(), /in this order.*Thrown as 1 3 4, they score 32/);
  }));

test("faces are typed by name, in any letter case", () =>
  visit(divers, {}, async (page) => {
    await page.locator(".explorer input").fill("Map, COIN pearl");
    assert.equal(await roll(page), "map coin pearl");
    assert.equal((await points(page))[0], "7");
    await page.locator(".explorer input").fill("coin fish");
    assert.equal(await page.locator(".chance").textContent(), "No die has the face fish.");
  }));
