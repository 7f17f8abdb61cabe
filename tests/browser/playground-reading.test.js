// What the playground shows can be seen and read: on a desk, on a phone and on paper.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import {
  DESK,
  advice,
  change,
  control,
  downloaded,
  fragment,
  openTab,
  pick,
  play,
  preset,
  settled,
} from "./playground-support.js";
import { PHONE, SCREENSHOTS, cells, grid, hotdice, scratch, visit } from "./support.js";

const look = (page, name) => page.screenshot({ path: `${SCREENSHOTS}/playground-${name}.png` });

/** Whether all of it is on the screen, with nothing drawn over it. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      element.contains(document.elementFromPoint(left + 6, y)),
    );
  });

/** The numbers that are drawn on more than one line. An exact fraction may be too long for any. */
const brokenFigures = (page) =>
  page.evaluate(() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const broken = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      for (const { 0: figure, index } of node.data.matchAll(/\d[\d,./]*\d%?/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + figure.length);
        const lines = new Set([...range.getClientRects()].map((it) => Math.round(it.top)));
        if (lines.size > 1 && figure.length < 16) broken.push(figure);
      }
    }
    return broken;
  });

test("a long table says how much of it shows, and filters and sorts all of its rows", () =>
  play(async (page) => {
    await change(page, "single five", "100");
    const rolls = grid(page, "Rolls that they score differently");
    await openTab(page, "What changed");
    await rolls.getByText("Showing 15 of 362 rows.").waitFor();
    assert.equal((await cells(rolls)).length, 15);
    assert.ok((await rolls.locator("tbody tr").count()) < 362);
    await rolls.getByRole("searchbox").pressSequentially("5 6 6 6 6 6");
    await rolls.getByText("1 of 362 rows", { exact: true }).waitFor();
    assert.equal((await cells(rolls))[0][0], "5 6 6 6 6 6");
    await rolls.getByRole("searchbox").fill("");
    for (let count = 0; count < 4; count++) await rolls.getByText("Show more").press("Enter");
    assert.equal((await cells(rolls)).length, 362);
    assert.equal(await page.locator(":focus").innerText(), "Showing 362 of 362 rows.");

    await change(page, "single five", "150");
    for (let count = 0; count < 2; count++)
      await rolls.getByRole("button", { name: /^Roll/ }).click();
    await rolls.locator("tbody tr:first-child").getByLabel("Try 5 6 6 6 6 6").click();
    await page.getByText("5 6 6 6 6 6 scores 2150.").waitFor();

    await openTab(page, "Best turn");
    const targets = grid(page, "The chance of a target or more");
    await targets.locator("summary").click();
    await targets.getByRole("searchbox").fill("9000");
    await targets.getByText(/of 100 rows; \d+ more are not searched$/).waitFor();
  }));

for (const [screen, options] of Object.entries({
  desk: DESK,
  "dark-phone": { ...PHONE, colorScheme: "dark" },
})) {
  test(`on a ${screen}, “Show line” brings a mistake of one character into sight, with its words`, () =>
    play(
      async (page) => {
        await page.getByRole("button", { name: "Show line 81" }).click();
        await page.locator(".cm-lint-marker-error").waitFor();
        await look(page, `${screen}-mistake`);
        assert.equal(await page.locator(".cm-line.mistake").innerText(), "dice = 2 ?");
        const line = page.locator(".cm-line.mistake");
        assert.ok(await isInSight(line));
        const words = await line.evaluate((it) => getComputedStyle(it, "::after").content);
        assert.match(words, /This is not TOML/);
        await page.keyboard.press("End");
        for (const key of ["Backspace", "Backspace"]) await page.keyboard.press(key);
        await settled(page);
        assert.equal(await page.locator(".mistake").count(), 0);
      },
      {
        ...options,
        hash: fragment(
          `${"#\n".repeat(80)}dice = 2 ?\n${"#\n".repeat(80)}combo = [{ name = "a", dice = "6", score = 1 }]`,
        ),
      },
    ));

  test(`on a ${screen}, the gallery and the controls of a trigger fit and pass axe`, () =>
    play(
      async (page) => {
        await page.evaluate(axe.source);
        for (const name of ["Add the trigger", "Gallery"]) {
          await page.getByRole("button", { name }).click();
          await settled(page);
          await look(page, `${screen}-${name.toLowerCase().split(" ").at(-1)}`);
          const tooWide = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).length;
          assert.equal(await page.locator("html, #rules, #gallery").evaluateAll(tooWide), 0);
          const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
          assert.deepEqual(
            violations.map((it) => `${it.id}: ${it.nodes[0].html}`),
            [],
          );
        }
      },
      { ...options, ...preset("pig") },
    ));
}

test("the score line is of the card: its open boxes, and its jokers", () =>
  play(async (page) => {
    const panel = await openTab(page, "Try a roll");
    const write = async (box, points) => {
      await panel.getByRole("button", { name: `${box}: open` }).click();
      await panel.getByRole("button", { name: points, exact: true }).click();
    };
    const shows = (text) => panel.getByText(text).waitFor({ timeout: 120_000 });
    await write("yahtzee", "50");
    await write("small straight", "30");
    await write("twos", "6");
    await panel.getByLabel("Type a roll").fill("12346");
    await shows("1 2 3 4 6 scores 16 in chance.");
    await panel.getByLabel("Type a roll").fill("22222");
    await shows("2 2 2 2 2 scores 40 in large straight (140 in all).");
    await panel.getByLabel("One box").check();
    await shows("This is the roll by itself");
  }, preset("yahtzee")));

test("a report that is downloaded carries the tables that it links to", async () => {
  const [file, out] = ["report.html", "farkle"].map((name) => path.join(scratch, name));
  await play(async (page) => {
    const button = (await openTab(page, "Download")).getByRole("button", { name: "report.html" });
    fs.writeFileSync(file, await downloaded(page, button));
  });
  execFileSync(hotdice, ["analyze", "farkle", "--out", out], { stdio: "pipe" });
  await visit({ url: pathToFileURL(file).href }, {}, async (page) => {
    assert.equal(await page.locator('a:not([href^="#"], [href^="data:"])').count(), 0);
    assert.doesNotMatch(await page.locator("#files").innerText(), /beside it/);
    const links = await page.locator("#files a").all();
    assert.ok(links.length > 5);
    for (const link of links.slice(0, 5)) {
      const written = fs.readFileSync(path.join(out, await link.innerText()), "utf8");
      assert.equal(await downloaded(page, link), written);
    }
  });
});

test("no figure is broken over two lines, on the narrowest phone or on paper", () =>
  play(
    async (page) => {
      await page.addStyleTag({ content: "#results .grid { content-visibility: visible }" });
      for (const tab of ["Findings", "Odds", "Best turn"]) {
        await openTab(page, tab);
        assert.deepEqual(await brokenFigures(page), [], tab);
      }
      await look(page, "phone-large-figures");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      await page.setViewportSize({ width: 700, height: 990 });
      await page.emulateMedia({ media: "print" });
      assert.deepEqual(await brokenFigures(page), []);
    },
    {
      viewport: { width: 320, height: 640 },
      hash: fragment('dice = 5\ncombo = [{ name = "one", dice = "1", score = 2500000 }]\n[turn]'),
    },
  ));

test("paper has the game, its changes and every row of the open tab, and no controls", () =>
  play(
    async (page) => {
      await change(page, "straight", "2500");
      const panel = await openTab(page, "Best turn");
      await page.pdf({ path: `${SCREENSHOTS}/playground-printed.pdf` });
      await page.emulateMedia({ media: "print" });
      const heading = "Farkle: Best turn\n\nIts changes include straight: 2500, was 1500.";
      assert.equal(await page.locator("#printed").innerText(), heading);
      assert.equal(await page.locator(":is(input, select, [role=tab], .more):visible").count(), 0);
      assert.equal(await panel.locator("tr:visible").count(), await panel.locator("tr").count());
      assert.ok((await panel.boundingBox()).width > 0.9 * DESK.viewport.width);
    },
    { colorScheme: "dark" },
  ));

test("on a phone, advice is in sight while the roll and the scores are entered", () =>
  play(async (page) => {
    await pick(page, "pig");
    const panel = await openTab(page, "Try a roll");
    await panel.getByRole("button", { name: "Add a 5" }).tap();
    assert.ok(await isInSight(panel.getByText(advice("pig", "5").replaceAll("\n", " "))));
    await look(page, "phone-advice");
    await panel.getByLabel("My score").fill("50");
    await panel.getByLabel("Opponent's score").fill("90");
    assert.ok(await isInSight(panel.getByText("The chance to win is then")));
    assert.ok(await isInSight(panel.getByLabel("Opponent's score")));
    await panel.getByRole("button", { name: "Details" }).tap();
    assert.ok(await isInSight(panel.getByText("Every option, best first")));
  }, PHONE));

test("on a phone, a field brings up the keyboard that has what it needs", () =>
  play(async (page) => {
    const needLetters = async (game) => {
      await pick(page, game);
      const panel = await openTab(page, "Try a roll");
      const labels = (all) => all.map((it) => it.ariaLabel ?? it.labels[0].textContent);
      return panel.locator("input[type=text]:not([inputmode=numeric])").evaluateAll(labels);
    };
    for (const game of ["farkle", "yahtzee", "shut-the-box"])
      assert.deepEqual(await needLetters(game), [], game);
    assert.deepEqual(await needLetters("wreck-divers"), ["Type a roll", "Set aside"]);
    await page.goto(
      page.url() +
        fragment(
          'dice = 1\npick = "one"\ncombo = [{ name = "one", dice = "1", score = -1 }, { name = "two", dice = "2", score = 2 }]\n[turn]\n[game]\ngoal = 9\nfloor = -9',
        ),
    );
    await control(page, "one").waitFor({ state: "attached" });
    const mode = (locator) => locator.getAttribute("inputmode");
    assert.deepEqual(
      [await mode(control(page, "one")), await mode(control(page, "two"))],
      ["text", "numeric"],
    );
    await settled(page);
    assert.equal(await mode(page.getByLabel("My score")), "text");

    await pick(page, "farkle");
    await openTab(page, "Play");
    await page.locator(".terms select").first().selectOption("real");
    await page.locator(".setup .big").tap();
    await page.getByLabel("Type the dice").fill("155234");
    assert.equal(await mode(page.getByLabel("Type the dice")), "numeric");
    assert.equal(await page.locator("#play .roll button").count(), 6);
  }, PHONE));
