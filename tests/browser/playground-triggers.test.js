// Counters, triggers and bags in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import {
  DESK,
  advice,
  change,
  control,
  downloaded,
  figures,
  fragment,
  openTab,
  play,
  preset,
  ruleFile,
  settled,
} from "./playground-support.js";
import { PHONE, SCREENSHOTS } from "./support.js";

const MECHANISMS = `[counters]  # for the game
saves = { most = 2, start = [1, 0], lasts = "game" }

# A bust can be undone.
[[trigger]]
name = "<u>again</u>"
on = "bust"
optional = true
where = "saves > 0"
set = "saves = saves - 1"
do = "throw"
`;
const SMALL_BAG = `dice = 5

[[die]]
name = "<u>lucky</u> die"
faces = [1, 1, 2]
count = 2

[[die]]
name = "dull"
faces = [1, 2, 3]
count = 3

[[combo]]
name = "one"
dice = "1"
score = 1

${MECHANISMS}
[turn]
draw = 2

[game]
goal = 4
final_round = "equal"
`;

test("the dice of a bag are picked by their kinds, and so are those set aside", () =>
  play(async (page) => {
    await page.locator("#figures").getByText("Nothing to keep").waitFor();
    const panel = await openTab(page, "Try a roll");
    await panel.getByLabel("Type a roll").fill("brain feet shotgun");
    await panel.getByText("advice needs the kind of each").waitFor();

    for (const die of ["green brain", "red feet", "yellow shotgun"])
      await panel.getByRole("button", { name: `Add a ${die}` }).click();
    await panel.getByLabel("Turn total").fill("1");
    await panel.getByLabel("Set aside").fill("green:brain");
    await panel.getByText("Pick those dice").click();
    await panel.locator("details").getByRole("button", { name: "Add a red shotgun" }).click();
    const held = await panel.getByLabel("Set aside").inputValue();
    assert.equal(held, "green:brain red:shotgun");
    const roll = await panel.getByLabel("Type a roll").inputValue();
    await panel.getByText(advice("zombie-dice", roll, "--total=1", `--held=${held}`)).waitFor();

    await panel.getByLabel("Set aside").fill("red:shotgun red:shotgun");
    await panel.getByText("scores 0: Shotgunned").waitFor();
    await panel.getByRole("button", { name: "Random" }).click();
    assert.match(await panel.getByLabel("Type a roll").inputValue(), /^(\w+:\w+ ?){3}$/);
  }, preset("zombie-dice")));

test("a badge is worn with its control, and advice takes both players' counters", () =>
  play(async (page) => {
    const panel = await openTab(page, "Try a roll");
    assert.equal(await panel.getByRole("group", { name: "Counters" }).count(), 0);
    await change(page, "Goal", "500");
    await page.getByRole("button", { name: "Raise resurrection" }).click();
    await settled(page);
    const saves = panel.getByLabel("saves, 0 to 3", { exact: true });
    assert.equal(await saves.getAttribute("placeholder"), "1");

    await panel.getByLabel("Turn total").fill("200");
    await panel.getByLabel("Type a roll").fill("2 3");
    await panel.getByRole("cell", { name: 'Use "resurrection"' }).waitFor();
    await saves.fill("4");
    await panel.getByText("must be from 0 to 3").waitFor();
    await saves.fill("2");
    await panel.getByLabel("Opponent's saves").fill("1");
    await panel.getByText("needs the scores").waitFor();
    await panel.getByLabel("My score").fill("0");
    await panel.getByLabel("Opponent's score").fill("300");
    const rules = ["kcd-badges", "--set=resurrection=1", "--set=game.goal=500"];
    const position = ["--total=200", "--scores=0,300", "--counter=saves=2,their_saves=1"];
    await panel.getByText(advice(...rules, "23", ...position)).waitFor();
  }, preset("kcd-badges")));

test("the controls change a turn, and leave its counters and triggers as they were", () => {
  const combos = 'combo = [{ name = "one", dice = "1", score = 1 }]\n';
  const listed = '[[combo]]\nname = "one"\ndice = "1"\nscore = 1\n';
  const edit = (combos) =>
    play(
      async (page) => {
        await change(page, "Dice drawn for a throw", "2");
        assert.ok(await control(page, "When every die has scored").isHidden());
        assert.doesNotMatch(await ruleFile(page), /hot_dice/);
        await change(page, "Dice drawn for a throw", "0");
        assert.equal(await control(page, "When every die has scored").inputValue(), "false");

        await control(page, "A player keeps").selectOption({ label: "All of a face" });
        await control(page, "Combinations in a keep").selectOption({ label: "Only one" });
        await page.getByText("Add a combination").click();
        await page.locator(".adder").getByRole("button", { name: "Add a 5" }).click();
        await page.getByRole("button", { name: "Add it" }).click();
        await page.getByRole("button", { name: "Remove one" }).click();
        await settled(page);
        assert.equal(await page.locator("#status").innerText(), "");
        await control(page, "A throw with nothing to keep").selectOption({ label: "Play goes on" });
        const text = await ruleFile(page);
        for (const part of [MECHANISMS, 'keep = "face"', 'pick = "one"', "must_score = false"])
          assert.ok(text.includes(part), `${part} in ${text}`);
        assert.doesNotMatch(text, /draw/);
      },
      { hash: fragment(`dice = 3\n${combos}\n${MECHANISMS}\n[turn]\nhot_dice = false\n`) },
    );
  return edit(combos).then(() => edit(listed));
});

test("a game with triggers and a bag is solved, and has its downloads", () =>
  play(
    async (page) => {
      assert.equal((await figures(page)).length, 4);
      const game = await openTab(page, "Whole game");
      await game.getByRole("button", { name: "Solve the game" }).click();
      await game.getByText("The first player wins").waitFor();
      const downloads = await openTab(page, "Download");
      await downloads.getByText("summary.csv").waitFor();
      const report = downloads.getByRole("button", { name: "report.html" });
      assert.match(await downloaded(page, report), /^<!DOCTYPE/);
      const sheet = downloads.getByRole("button", { name: "cheat-sheet.html" });
      assert.match(await downloaded(page, sheet), /^<!DOCTYPE/);
    },
    { hash: fragment(SMALL_BAG) },
  ));

test("a game with triggers that is too large is refused with the command that does it", () =>
  play(async (page) => {
    await change(page, "Goal", "3000");
    const panel = await openTab(page, "Whole game");
    await panel.getByRole("button", { name: "Solve the game" }).click();
    assert.match(await panel.locator(".command").innerText(), /^hotdice game house\.toml/);
  }, preset("great-rolled-ones")));

for (const [screen, options] of Object.entries({ desk: DESK, phone: PHONE })) {
  test(`the form for a bag and counters fits a ${screen}, passes axe and keeps names as text`, () =>
    play(
      async (page) => {
        await page.evaluate(axe.source);
        const panel = await openTab(page, "Try a roll");
        for (const die of ["<u>lucky</u>-die 2", "dull 3"])
          await panel.getByRole("button", { name: `Add a ${die}` }).click();
        await panel.getByText("Pick those dice").click();
        await panel.getByRole("cell", { name: 'Use "<u>again</u>"' }).waitFor();
        await page.screenshot({ path: `${SCREENSHOTS}/playground-${screen}-bag.png`, fullPage: true });
        assert.equal(await page.locator("u").count(), 0);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, options.viewport.width);
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      },
      { ...options, hash: fragment(SMALL_BAG) },
    ));
}

test("the figures of a throw do not wait for a long turn", () =>
  play(async (page) => {
    const before = await figures(page);
    const whileBusy = await control(page, "death rays").evaluate(async (input) => {
      input.value = "5";
      input.dispatchEvent(new Event("input"));
      const list = document.querySelector("#figures");
      await new Promise((done) => new MutationObserver(done).observe(list, { childList: true }));
      return [...list.children].map((it) => [it.querySelector("b").textContent, it.matches(".fresh")]);
    });
    await settled(page);
    const after = await figures(page);
    assert.notEqual(after[0], before[0]);
    assert.notEqual(after[2], before[2]);
    assert.deepEqual(whileBusy[0], [after[0], true]);
    assert.deepEqual(whileBusy[2], [before[2], false]);
  }, preset("martian-dice")));
