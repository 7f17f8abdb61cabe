// The playground's Play tab.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";

import axe from "axe-core";

import {
  DESK,
  change,
  downloaded,
  fragment,
  openTab,
  pick,
  play,
  settled,
} from "./playground-support.js";
import { ODD_NAMES, PHONE, SCREENSHOTS, hotdice, root, scratch } from "./support.js";

const { Match, rules, solve } = createRequire(import.meta.url)(path.join(root, "bindings/web"));

const withGoal = (name, goal) => fragment(rules(name).replace(/^goal = \d+/m, `goal = ${goal}`));
const press = (page, name) => page.locator("#play").getByRole("button", { name }).first().click();
const scores = (page) => page.locator(".scores b").allTextContents();
const mainChoices = (page) => page.locator(".moves .big").allTextContents();
const told = (page) => page.locator(".felt [role=status]").textContent();

/** Waits until a person is asked for something, or the game is over, after another step than this. */
const waiting = (page, steps = "") =>
  page.locator(`.sitting:not([data-asked=""], [data-steps="${steps}"])`).waitFor();

async function move(page, act) {
  const steps = await page.locator(".sitting").getAttribute("data-steps");
  await (typeof act === "function" ? act() : press(page, act));
  await waiting(page, steps);
}

const enter = (page, dice) =>
  move(page, async () => {
    await page.getByLabel("Type the dice").fill(dice);
    await page.keyboard.press("Enter");
  });

/** By default, two people play with real dice. */
async function start(page, { second = "", dice = "real", names = [], rounds } = {}) {
  await page.evaluate(() => localStorage.setItem("hotdice.quick", "true"));
  const panel = await openTab(page, "Play");
  await panel.getByLabel("Player 2 is").selectOption(second);
  await panel.locator(".terms select").selectOption(dice);
  for (const [seat, name] of names.entries())
    await panel.getByLabel(`Name of player ${seat + 1}`).fill(name);
  if (rounds) await panel.getByLabel("Rounds").fill(rounds);
  await press(page, "Start the game");
  await waiting(page);
}

async function look(page, name) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run("#play", { preload: false }));
  assert.deepEqual(
    violations.map((it) => `${name}, ${it.id}: ${it.nodes[0].html}`),
    [],
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, name);
  await page.screenshot({ path: `${SCREENSHOTS}/playground-play-${name}.png` });
}

const STILL = { reducedMotion: "reduce" };

test("on a phone, friends play with real dice, take hints, undo, reload and get the review", () =>
  play(
    async (page) => {
      await start(page, { names: ["Ann", "<img src=x>"] });
      await page.getByLabel("Type the dice").fill("1 5");
      await press(page, "Enter");
      await page.getByRole("alert").getByText("This throw is of 6 dice, not 2.").waitFor();
      for (const face of [5, 2, 3, 3]) await press(page, `Add a ${face}`);
      await look(page, "real-dice");
      await move(page, "Enter");
      assert.deepEqual(await mainChoices(page), ["Throw on 200 at stake, 3 left"]);
      const die = (name) => page.locator(".thrown").getByRole("button", { name }).first();
      await die("2").tap();
      await page.getByText("The rules do not let you keep just those.").waitFor();
      assert.deepEqual(await mainChoices(page), []);

      await press(page, "Hint");
      const solved = solve("farkle", { set: { "game.goal": 1000 } });
      const match = solved.start();
      match.roll("155233");
      const chance = `${(100 * solved.value(match)).toFixed(2)}%`;
      await page.getByText(`your chance to win is ${chance}.`).waitFor();
      const picked = await page.locator(".thrown [aria-pressed=true]").allTextContents();
      assert.equal(picked.join(" "), match.actions()[solved.best(match)].keep);
      await look(page, "hint");
      await move(page, () => page.locator(".hint button").first().tap());
      await enter(page, "2 3 4 6 6");
      assert.equal(await told(page), "Ann throws 2 3 4 6 6 and busts.");
      await move(page, "Undo");
      await enter(page, "2 2 2 2 2");

      await page.reload();
      await waiting(page);
      assert.equal(await told(page), "Ann throws 2 2 2 2 2.");
      await move(page, "Bank 2,100");
      await enter(page, "1 2 2 3 4 6");
      await move(page, "Throw on");
      await enter(page, "2 2 3 4 6");
      await page.getByRole("heading", { name: "Ann wins!" }).waitFor();
      assert.deepEqual(await scores(page), ["2,100", "0"]);

      const review = page.locator(".review");
      await review.locator(".chart:visible svg").getByText("Chance to win").first().waitFor();
      const file = path.join(scratch, "match.json");
      const save = (name) =>
        downloaded(page, review.getByRole("button", { name, exact: true }).last());
      fs.writeFileSync(file, await save("match.json"));
      const command = (...args) =>
        execFileSync(hotdice, ["grade", "--log", file, "--no-cache", ...args], {
          encoding: "utf8",
        });
      assert.equal(await save("log-decisions.csv"), command("--format", "csv"));
      const [verdict] = command()
        .replaceAll("\n", " ")
        .match(/<img src=x> had no decision .*? led to 0[.0]*%/);
      assert.ok((await review.textContent()).includes(verdict), verdict);
      assert.equal(await page.locator("#play img").count(), 0);
      await review.evaluate((it) => it.scrollIntoView());
      await look(page, "review");
    },
    { ...PHONE, ...STILL, hash: withGoal("farkle", 1000) },
  ));

test("a game against the computer is played to its end with the keyboard alone", () =>
  play(
    async (page) => {
      await start(page, { second: "hard", dice: "" });
      await page.getByText(/Computer wins about 4\d% of games against the best play/).waitFor();
      const sitting = page.locator(".sitting");
      while ((await sitting.getAttribute("data-asked")) !== "over")
        await move(page, () => page.keyboard.press("Enter"));
      const match = Match.load(
        await downloaded(page, page.getByRole("button", { name: "match.json" })),
      );
      assert.deepEqual(await scores(page), match.scores.map(String));
      assert.equal(match.participants[1].strategy, "hard");
      await page.getByText(/Computer made .* in \d+ decision/).waitFor();
      await look(page, "dark-desk");
    },
    { ...DESK, ...STILL, colorScheme: "dark", hash: withGoal("pig", 25) },
  ));

test("a card takes holds and boxes, and undo goes back past the computer's turn", () =>
  play(
    async (page) => {
      await start(page, { second: "optimal" });
      await enter(page, "6 6 2 3 3");
      for (const die of await page.locator(".thrown").getByRole("button", { name: "6" }).all())
        await die.tap();
      await move(page, "Re-roll 3 dice");
      await enter(page, "6 1 1");
      assert.deepEqual(await page.locator(".thrown .kept").allTextContents(), ["6", "6"]);
      await look(page, "card");
      await move(page, "Fill full house for 25");
      assert.equal((await scores(page))[0], "25");
      assert.equal(await page.locator(".card td:nth-child(3):not(:empty)").count(), 1);
      await move(page, () => page.locator(".moves").press("Control+z"));
      assert.deepEqual(await scores(page), ["0", "0"]);
      assert.equal(await told(page), "Player throws 1 1 6, which makes 1 1 6 6 6.");
    },
    { ...PHONE, ...STILL, colorScheme: "dark", hash: "#preset=yahtzee" },
  ));

test("triggers, a bag, re-rolls and single throws are played, and each game is kept", () =>
  play(
    async (page) => {
      await start(page);
      await enter(page, "4 6");
      await move(page, "Use shut 9, shut 1 Throw on");
      assert.deepEqual(await page.locator(".facts s").allTextContents(), [
        "not open_1",
        "not open_9",
      ]);
      await enter(page, "2 5");
      await look(page, "triggers");

      await pick(page, "threes");
      await start(page, { rounds: "2" });
      await enter(page, "0 0 1 2 6");
      await move(page, "Score -9");
      await page.getByText("Rounds left: 2").waitFor();
      assert.deepEqual(await scores(page), ["-9", "0"]);

      await pick(page, "cul-de-chouette");
      await start(page);
      await page.getByRole("heading", { name: "Cul de Chouette to 343" }).waitFor();
      await enter(page, "4 4 4");
      await move(page, "Bank 80");
      assert.deepEqual(await scores(page), ["80", "0"]);

      // Its analysis takes some seconds, which play does not wait for.
      await page.locator("#picker").selectOption("zombie-dice");
      await press(page, "Start the game");
      for (const die of ["green brain", "red shotgun", "yellow feet"])
        await press(page, `Add a ${die}`);
      await move(page, "Enter");
      await page.getByText("In the bag: 5 green, 2 red, 3 yellow").waitFor();
      await look(page, "bag");
      await move(page, "Throw on");
      await page.getByText("You have yellow in hand.").waitFor();

      await pick(page, "shut-the-box");
      await waiting(page);
      assert.match(await told(page), /^Player 1 throws 2 5/);
    },
    { ...PHONE, ...STILL, hash: "#preset=shut-the-box" },
  ));

test("a game keeps its rules, and one that is too large to solve can still be played", () =>
  play(
    async (page) => {
      await start(page, { second: "medium" });
      await enter(page, "1 1 1 2 3 4");
      await press(page, "Hint");
      await page.getByRole("alert").getByText("This is too large for a browser.").waitFor();
      await change(page, "Goal", "9000");
      await page.getByText("This game keeps those that it began with.").waitFor();
      await page.getByRole("heading", { name: "Zilch to 10,000" }).waitFor();
      await press(page, "New game");
      await page.getByLabel("Name of player 1").fill("Computer");
      await press(page, "Start the game");
      await page.getByText("Each player needs a name of their own.").waitFor();
      await press(page, "Back to the game");

      await press(page, "Bank 1,000");
      await page
        .getByText(/Computer throws/)
        .first()
        .waitFor();
      // A first throw may bust, and so leave the computer nothing to choose.
      const simpler = page.getByRole("button", { name: "Let it play each turn for points" });
      await simpler.or(page.getByLabel("Type the dice")).waitFor();
      if (await simpler.isVisible()) await simpler.click();
      await waiting(page);
      assert.equal(await page.locator(".history li").count(), 2);
    },
    { hash: "#preset=zilch" },
  ));

test("a stored game of format 1 opens, a damaged one is reported, and rules stay text", () =>
  play(
    async (page) => {
      await start(page, { dice: "" });
      await move(page, "Throw");
      assert.equal(await page.locator("#play :is(script, img, u, template)").count(), 0);

      const match = JSON.parse(fs.readFileSync(path.join(root, "tests/browser/match-1.json")));
      const store = async (match) => {
        const stored = JSON.stringify({ saved: JSON.stringify(match), hasRealDice: false });
        await page.evaluate((text) => localStorage.setItem("hotdice.match.1.pig", text), stored);
        await page.reload();
        await settled(page);
      };
      await pick(page, "pig");
      await store(match);
      await waiting(page);
      assert.deepEqual(await scores(page), ["6", "0"]);
      assert.deepEqual(await mainChoices(page), ["Bank 4", "Throw on 4 at stake, 1 left"]);
      await store({ ...match, steps: [{ roll: "9" }] });
      await page.getByText(/The game that was in progress was not opened. Step 1/).waitFor();
      await press(page, "Start the game");
      await waiting(page);
    },
    { hash: fragment(fs.readFileSync(ODD_NAMES)) },
  ));

test("a solve can be cancelled while the page works, and a game that is not stored says so", () =>
  play(async (page) => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("full");
      };
    });
    await openTab(page, "Play");
    await page.locator("#picker").selectOption("zombie-dice");
    await page.locator(".terms select").selectOption("real");
    await press(page, "Start the game");
    await page.getByText("This browser will not store the game").waitFor();
    await enter(page, "green:brain green:brain red:feet");
    await press(page, "Hint");
    await press(page, "Cancel");
    await page.getByText("A hint needs the game solved. That was cancelled.").waitFor();
    await pick(page, "pig");
    await page.locator("#picker").selectOption("zombie-dice");
    await page.getByRole("button", { name: "Bank 2" }).waitFor();
  }));
