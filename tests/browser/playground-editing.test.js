// Edits in the playground lose nothing, and leave no figures of earlier rules.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  URL,
  change,
  control,
  figures,
  fragment,
  openTab,
  pick,
  play,
  ruleFile,
  settled,
} from "./playground-support.js";

const TWOS = '[[combo]]\nname = "twos"\n# two are enough\ndice = "2 2"\nscore = 4 # was 5\n';
const COMMENTED = `dice = 3

# Keep every score under 20.
[[combo]]
name = "one"
dice = "1"
score = 1

# From the second playtest
${TWOS}# Try 3 with children.

# [[combo]]
# name = "threes"

[[combo]]
name = "six"
dice = "6"
score = 6
# The end
`;

const button = (page, name) => page.getByRole("button", { name, exact: true });
async function press(page, name) {
  await button(page, name).press("Enter");
  await settled(page);
}

test("a combination takes only its own lines with it, and comes back where it stood", () =>
  play(
    async (page) => {
      await press(page, "Remove twos");
      assert.equal(await ruleFile(page), COMMENTED.replace(TWOS, ""));
      for (const name of ["Remove one", "Put back twos", "Put back one"]) await press(page, name);
      assert.equal(await ruleFile(page), COMMENTED);
    },
    { hash: fragment(COMMENTED) },
  ));

test("a double tap removes one combination", () =>
  play(async (page) => {
    const remove = button(page, "Remove straight");
    await remove.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await remove.boundingBox();
    const [devTools, now] = [await page.context().newCDPSession(page), Date.now() / 1000];
    // Each tap carries its own time, as a busy machine would draw real ones apart.
    for (const tap of [1, 2]) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        await devTools.send("Input.dispatchMouseEvent", {
          type,
          x: x + width / 2,
          y: y + height / 2,
          button: "left",
          clickCount: tap,
          timestamp: now + 0.16 * (tap - 2),
        });
      }
      await settled(page);
    }
    await settled(page);
    assert.equal(await page.getByRole("button", { name: /^Put back / }).count(), 1);
  }));

test("Undo takes back a whole number, however slowly it was typed", () =>
  play(async (page) => {
    await change(page, "three pairs", "750");
    await control(page, "straight").selectText();
    await page.keyboard.type("2500", { delay: 700 });
    await press(page, "Undo");
    assert.equal(await control(page, "straight").inputValue(), "1500");
    assert.equal(await control(page, "three pairs").inputValue(), "750");
  }));

test("two tabs that change the same rules unseen keep both versions", () =>
  play(async (page) => {
    await change(page, "straight", "2000");
    const second = await page.context().newPage();
    // A tab that is asleep hears of no change.
    await second.addInitScript(() =>
      window.addEventListener("storage", (event) => event.stopImmediatePropagation()),
    );
    await second.goto(URL);
    await settled(second);
    await change(page, "straight", "3000");
    await change(second, "three pairs", "750");
    await second.getByText("Both versions are kept").waitFor();
    assert.match(await ruleFile(page), /straight = 3000\nthree_pairs = 1500/);
    assert.match(await ruleFile(second), /straight = 2000\nthree_pairs = 750/);
  }));

test("a half-entered card outlasts a look at another game, and the tab", () =>
  play(async (page) => {
    const box = async (page) => {
      await pick(page, "generala");
      return (await openTab(page, "Try a roll")).getByRole("button", { name: "sixes: " });
    };
    await (await box(page)).click();
    await page.getByRole("button", { name: "18", exact: true }).click();
    await pick(page, "pig");
    assert.equal(await (await box(page)).textContent(), "sixes 18");
    const later = await page.context().newPage();
    await later.goto(URL);
    await settled(later);
    assert.equal(await (await box(later)).textContent(), "sixes 18");
  }));

test("no figure of earlier rules shows unfaded, or can be downloaded", () =>
  play(async (page) => {
    await pick(page, "pig");
    const game = await openTab(page, "Whole game");
    await button(game, "Solve the game").click();
    await game.getByText("The first player wins 53.06%").waitFor();
    await change(page, "Goal", "50");
    assert.doesNotMatch(await game.innerText(), /53\.06|game\.csv/);

    await pick(page, "farkle");
    const downloads = await openTab(page, "Download");
    await button(downloads, "summary.csv").waitFor();
    const [earlierMean] = await figures(page);
    // This analysis takes long.
    await control(page, "Dice in hand").fill("14");
    await page.waitForFunction((earlierMean) => {
      const [mean, , turn] = document.querySelector("#figures").children;
      const isFaded = (figure) => window.getComputedStyle(figure).opacity < 1;
      return isFaded(turn) && (isFaded(mean) || mean.querySelector("b").textContent !== earlierMean);
    }, earlierMean);
    assert.equal(await page.locator("main").getAttribute("aria-busy"), "true");
    assert.equal(await button(downloads, "summary.csv").count(), 0);
  }));

test("a change to the opening moves a figure, and zilch takes piggybacking", () =>
  play(async (page) => {
    await pick(page, "zilch");
    await change(page, "Least to open", "1000");
    await page.locator("#figures").getByText("Fail to open").waitFor();
    await control(page, "Piggybacking").selectOption({ label: "Yes" });
    await settled(page);
    assert.equal(await page.locator("#status").innerText(), "");
    assert.match(await ruleFile(page), /goal = 10000[^]*piggyback = true/);
  }));
