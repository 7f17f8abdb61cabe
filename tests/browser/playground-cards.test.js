// Cards that are entered by tapping, what advice plays for, and tables of more than two.
import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import {
  DESK,
  advice,
  change,
  control,
  fragment,
  openTab,
  play,
  preset,
  ruleFile,
  settled,
} from "./playground-support.js";
import { PHONE, SCREENSHOTS } from "./support.js";

const cardOf = (panel, whose) => panel.getByRole("group", { name: `${whose} card` });
const total = (card) => card.getByRole("status").textContent();

const MARKUP = "<img src=x>";
const SMALL = `dice = 3
pick = "one"
combo = [
  { name = "ones", dice = "1{1,}", score = "sum" },
  { name = "${MARKUP}", dice = "a a", score = "sum" },
  { name = "three", dice = "a a a", score = 20 },
]
[reroll]
times = 1
[card]
`;

async function write(card, boxes) {
  for (const [name, points] of Object.entries(boxes)) {
    await card.getByRole("button", { name: new RegExp(`^${name}: open`) }).click();
    await card.getByRole("button", { name: String(points), exact: true }).click();
  }
}

async function look(page, name) {
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: `${SCREENSHOTS}/playground-${name}.png`, fullPage: true });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map((it) => `${it.id}: ${it.nodes[0].html}`),
    [],
  );
}

for (const [screen, options] of Object.entries({
  desk: DESK,
  "dark-phone": { ...PHONE, colorScheme: "dark" },
})) {
  test(`two cards are tapped in on a ${screen}, and played to win`, () =>
    play(
      async (page) => {
        const panel = await openTab(page, "Try a roll");
        const [mine, theirs] = [cardOf(panel, "My"), cardOf(panel, "Opponent's")];
        await write(mine, { ones: 1, twos: 4, threes: 9, fours: 12, fives: 15 });
        await write(mine, { "full house": 30, "four of a kind": 40 });
        await panel.getByRole("button", { name: "Add an opponent's card" }).click();
        await write(theirs, { ones: 0, twos: 6, threes: 9, fours: 12, sixes: 24 });
        await write(theirs, { straight: 20, generala: 50 });
        assert.deepEqual([await total(mine), await total(theirs)], ["Total 111", "Total 121"]);
        await panel.getByText("15.75%").first().waitFor();
        await mine.getByRole("button", { name: "sixes: open" }).click();
        await look(page, `cards-${screen}`);

        await page.reload();
        await settled(page);
        await openTab(page, "Try a roll");
        await panel.getByText("15.75%").first().waitFor();
        await panel.getByRole("button", { name: "Remove opponent" }).click();
        await panel.getByLabel("A final score").check();
        await panel.getByLabel("Score to reach").fill("150");
        const card = "ones=1,twos=4,threes=9,fours=12,fives=15,full house=30,four of a kind=40";
        await panel.getByText(advice("generala", "--final=150", `--card=${card}`)).waitFor();
      },
      { ...options, ...preset("generala") },
    ));

  test(`a race on a ${screen} takes more opponents, and loses them again`, () =>
    play(
      async (page) => {
        const panel = await openTab(page, "Try a roll");
        const adder = panel.getByRole("button", { name: "Add an opponent" });
        for (let count = 1; count < 7; count++) await adder.click();
        assert.ok(await adder.isHidden());
        await panel.getByLabel("Type a roll").fill("5");
        await panel.getByLabel("My score").fill("60");
        await panel.getByText("Give every player's score").waitFor();
        await panel.getByLabel("Opponent 1's score").fill("70");
        await panel.getByLabel("Opponent 7's score").fill("90");
        await look(page, `race-${screen}`);
        for (let count = 0; count < 5; count++)
          await panel.getByRole("button", { name: "Remove opponent 2" }).click();
        await panel.getByText(advice("pig", "5", "--scores=60,70,90")).waitFor();
      },
      { ...options, ...preset("pig") },
    ));
}

test("the total counts a bonus and repeats, and one box has its exact chance", () =>
  play(
    async (page) => {
      const panel = await openTab(page, "Try a roll");
      const mine = cardOf(panel, "My");
      await write(mine, { fives: 25, sixes: 30, fours: 8, yahtzee: 50 });
      await mine.getByLabel("Repeats paid").selectOption("2");
      assert.equal(await total(mine), "Total 348, with the bonus of 35");
      await mine.getByRole("button", { name: "yahtzee: 50" }).click();
      await mine.getByRole("button", { name: "fours: 8" }).click();
      assert.equal(await total(mine), "Total 55, with 55 of 63 for the bonus");

      assert.ok(await panel.getByLabel("Exact fractions").isHidden());
      await panel.getByLabel("One box").check();
      await panel.getByLabel("Box to go for").selectOption("full house");
      await panel.getByLabel("Exact fractions").check();
      await panel.getByLabel("Re-rolls made").fill("1");
      await panel.getByLabel("Type a roll").fill("4 4 1 2 6");
      await panel.getByText("5/54").first().waitFor();
      await mine.getByRole("button", { name: "chance: open" }).click();
      await look(page, "one-box");

      await (await openTab(page, "Best turn")).getByText("Exact fractions").click();
      await page.getByRole("cell", { name: "347897/7558272" }).first().waitFor();
      await look(page, "fractions");
    },
    { ...PHONE, ...preset("yahtzee") },
  ));

test("a card in order is filled from the top, by keyboard too, and its names stay text", () =>
  play(
    async (page) => {
      await control(page, "Boxes are filled in order").selectOption({ label: "Yes" });
      await settled(page);
      const mine = cardOf(await openTab(page, "Try a roll"), "My");
      assert.ok(await mine.getByRole("button", { name: MARKUP }).isDisabled());
      await mine.getByRole("button", { name: "ones" }).focus();
      for (const key of "Enter Tab Tab Enter Tab Enter Tab Enter".split(" "))
        await page.keyboard.press(key);
      await mine.getByRole("button", { name: `${MARKUP}: 0, clear it` }).waitFor();
      await mine.getByRole("button", { name: "ones: 1" }).click();
      await mine.getByRole("button", { name: "3", exact: true }).click();
      assert.equal(await total(mine), "Total 3");
      assert.equal(await page.locator("#roll img").count(), 0);
    },
    { hash: fragment(SMALL) },
  ));

test("counters allow other points, and a formula for the re-rolls stays one", () =>
  play(
    async (page) => {
      assert.equal(await control(page, "Re-rolls in a turn").inputValue(), "1 + saved");
      await control(page, "Re-rolls in a turn").press("ArrowUp");
      await change(page, "three", "25");
      assert.match(await ruleFile(page), /times = "1 \+ saved"/);
      const mine = cardOf(await openTab(page, "Try a roll"), "My");
      await mine.getByRole("button", { name: "three: open" }).click();
      await mine.getByLabel("Another number").fill("26");
      await page.keyboard.press("Enter");
      assert.equal(await total(mine), "Total 26");
    },
    {
      hash: fragment(
        `${SMALL.replace("times = 1", 'times = "1 + saved"')}[counters]\nsaved = { start = 1, most = 1 }\n`,
      ),
    },
  ));

test("a card is solved for a target, and a small one for two", () =>
  play(
    async (page) => {
      const panel = await openTab(page, "Whole game");
      await panel.getByLabel("Two players").check();
      await panel.getByLabel("All figures").check();
      await panel.getByLabel("Target", { exact: true }).fill("12");
      await page.keyboard.press("Enter");
      await panel.getByText("a final score of 12 or more").waitFor();
      await panel.getByText("When two players both play to win").waitFor();
      assert.equal(await panel.locator("figure").count(), 3);
      await look(page, "target");
    },
    { hash: fragment(SMALL) },
  ));

test("maxi-yatzy is never solved unasked, and the computer can play it for points", () =>
  play(async (page) => {
    const panel = await openTab(page, "Try a roll");
    await panel.getByLabel("Type a roll").fill("1 2 3 4 4 4");
    await panel.getByText("A card with 20 open boxes").waitFor();
    await panel.getByRole("button", { name: "Work it out" }).click();
    await panel.getByText("This is too large for a browser.").waitFor();

    await seat(page, ["optimal", ""]);
    await page.getByRole("button", { name: "Let it play each turn for points" }).click();
    await page.locator('.sitting[data-asked="throw"]').waitFor();
  }, preset("maxi-yatzy")));

test("the strongest computer plays at a table of three, on a card and in a race", async () => {
  for (const hash of [fragment(SMALL), "#preset=pig"]) {
    await play(
      async (page) => {
        await seat(page, ["optimal", "optimal", ""]);
        await page.locator('.sitting[data-asked="throw"]').waitFor({ timeout: 60_000 });
        assert.equal(await page.locator(".history li").count(), 2);
        await page.getByRole("button", { name: "Hint" }).click();
        await page.getByText(/best play for points, your mean|chance against the leader/).waitFor();
      },
      { hash },
    );
  }
});

async function seat(page, strategies) {
  await page.evaluate(() => localStorage.setItem("hotdice.quick", "true"));
  const panel = await openTab(page, "Play");
  for (const [place, strategy] of strategies.entries()) {
    if (place > 1) await panel.getByRole("button", { name: "Add a player" }).click();
    await panel.getByLabel(`Player ${place + 1} is`).selectOption(strategy);
  }
  await panel.getByRole("button", { name: "Start the game" }).click();
}
