// Changing rules in the playground, and what follows.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import axe from "axe-core";

import {
  DESK,
  FILE,
  change,
  control,
  downloaded,
  figures,
  fragment,
  openTab,
  pick,
  play,
  ruleFile,
  settled,
} from "./playground-support.js";
import {
  PHONE,
  SCREENSHOTS,
  hotdice,
  presets,
  scratch,
  serve,
  visit,
} from "./support.js";

const command = (...args) =>
  execFileSync(hotdice, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
const saved = (text) => fs.writeFileSync(path.join(scratch, "house.toml"), text);
const RESULTS = [
  "Findings",
  "What changed",
  "Odds",
  "Charts",
  "Scorers",
  "Best turn",
  "Try a roll",
  "Whole game",
  "Download",
];

test("it is one file of under 3 MB, which a static host can serve too", async () => {
  assert.ok(fs.statSync(FILE).size < 3_000_000);
  await serve({ "/": fs.readFileSync(FILE) }, (url) =>
    visit({ url }, { offline: false }, async (page) => {
      await settled(page);
      assert.deepEqual((await figures(page)).slice(1, 3), ["2.31%", "542.06"]);
    }),
  );
});

test("every preset has the command's figures, a control for each param, and every tab", () =>
  play(async (page) => {
    for (const name of presets()) {
      await pick(page, name);
      const { mean } = JSON.parse(command("table", name, "--format", "json")).at(-1);
      assert.ok(Math.abs((await figures(page))[0].replace(",", "") - mean) <= 0.005, name);
      const values = await page
        .locator("#controls .field input")
        .evaluateAll((all) => all.map((it) => it.value));
      const params =
        command("rules", name)
          .match(/\[params\].*\n((.+\n)+)/)?.[1]
          .match(/(?<== )\d+/g) ?? [];
      assert.deepEqual(
        params.filter((it) => !values.includes(it)),
        [],
        name,
      );
      // A chart has no `innerText` until the browser has drawn it.
      for (const tab of RESULTS.slice(0, 6))
        assert.doesNotMatch(await (await openTab(page, tab)).textContent(), /^$|undefined/, name);
    }
  }));

test("a house rule is made with the controls alone, and the command agrees with the page", () =>
  play(async (page) => {
    await change(page, "straight", "2,500");
    await page.getByRole("button", { name: "Remove four and a pair" }).click();
    await change(page, "Penalty for busts in a row", "500");
    await control(page, "When every die has scored").selectOption({ label: "Must throw again" });
    await page.getByText("Add a combination").click();
    for (let count = 0; count < 2; count++)
      await page.locator(".adder").getByRole("button", { name: "Add a 6" }).click();
    await page.locator(".adder").getByRole("textbox", { name: "Points" }).fill("150");
    await page.getByRole("button", { name: "Add it" }).click();
    await settled(page);

    const text = await ruleFile(page);
    for (const line of [
      "straight = 2500\n",
      'hot_dice = "forced"',
      "penalty = { busts = 3, points = 500 }",
      'dice = "6 6"\nscore = 150',
      "# the score to reach",
    ]) {
      assert.ok(text.includes(line), line);
    }
    assert.ok(!text.includes("four and a pair"));
    saved(text);
    const { expected_points } = JSON.parse(command("turn", "house.toml", "--format", "json"));
    assert.equal((await figures(page))[2], expected_points.toFixed(2));
    assert.match(await page.locator("#figures").innerText(), /▲ from 542\.06/);
    const { differing } = JSON.parse(
      command("compare", "farkle", "house.toml", "--format", "json"),
    );
    assert.match(
      await (await openTab(page, "What changed")).innerText(),
      new RegExp(`score ${differing} of the 923`),
    );

    const downloads = await openTab(page, "Download");
    const get = (name) => downloaded(page, downloads.getByRole("button", { name, exact: true }));
    command("analyze", "house.toml", "--out", "house");
    const written = (name) => fs.readFileSync(path.join(scratch, "house", name), "utf8");
    for (const name of ["rolls.csv", "turn-strategy.csv", "summary.svg"])
      assert.equal(await get(name), written(name));
    const upToItsFiles = (page) =>
      page.split('<section id="files">')[0].replace(/<a [^>]*>/g, "<a>");
    assert.equal(upToItsFiles(await get("report.html")), upToItsFiles(written("index.html")));
    assert.match(await get("cheat-sheet.html"), /^<!DOCTYPE/);
    const odds = await openTab(page, "Odds");
    assert.equal(
      await downloaded(page, odds.getByRole("button", { name: "Download summary.csv" })),
      written("summary.csv"),
    );
  }));

test("a usual formula can be picked, and a combination that is never taken says so", () =>
  play(async (page) => {
    await page
      .getByLabel("The usual scores for big set")
      .selectOption({ label: "Each die past three doubles the triple" });
    await (await openTab(page, "Try a roll")).getByLabel("Type a roll").fill("44444");
    await page.getByText("4 4 4 4 4 scores 1600.").waitFor();
    assert.equal(await page.locator(".outpaid").count(), 0);
    await change(page, "two triples", "50");
    assert.match(await page.locator(".field:has(.outpaid)").innerText(), /^two triples/);
    await change(page, "Goal", "5,000");
    const listed = await (
      await openTab(page, "What changed")
    )
      .getByRole("listitem")
      .allTextContents();
    assert.deepEqual(
      [listed.length, listed[0], listed[2]],
      [3, "two triples: 50, was 2500", "Goal: 5000, was 10000"],
    );
  }));

test("a box leaves the bonus with its removal and comes back whole, and advice knows the card", () =>
  play(async (page) => {
    await pick(page, "yahtzee");
    for (const action of ["Remove", "Put back"]) {
      for (const box of ["ones", "yahtzee"]) {
        await page.getByRole("button", { name: `${action} ${box}` }).click();
        await settled(page);
        assert.equal(await page.locator("#status").innerText(), "");
      }
    }
    const panel = await openTab(page, "Try a roll");
    await panel.getByRole("button", { name: "yahtzee: open" }).click();
    await panel.getByRole("button", { name: "50", exact: true }).click();
    await panel.getByLabel("Type a roll").fill("11111");
    const [advice] = command("advise", "yahtzee", "11111", "--card", "yahtzee=50").split("\n\n");
    await panel.getByText(advice).waitFor({ timeout: 120_000 });
  }));

test("a change can be put back, undone or left half typed", () =>
  play(async (page) => {
    const before = await figures(page);
    await change(page, "single five", "100");
    assert.notDeepEqual(await figures(page), before);
    await page.getByRole("button", { name: "single five was 50" }).click();
    await page.getByRole("button", { name: "Remove straight" }).click();
    await page.getByRole("button", { name: "Undo", exact: true }).click();
    await control(page, "Goal").fill("");
    await control(page, "Goal").pressSequentially("5.000");
    await page.keyboard.press("Tab");
    await page.getByText("“5.000” is no whole number").waitFor();
    await settled(page);
    assert.equal(await control(page, "Goal").inputValue(), "10000");
    assert.deepEqual(await figures(page), before);
    assert.equal(await page.locator("#picker").inputValue(), "farkle");
  }));

test("a mistake is underlined where it is, after wide characters too", () =>
  play(
    async (page) => {
      await page.getByRole("button", { name: "Show line 2" }).click();
      assert.deepEqual(await page.locator(".cm-lintRange-error").allTextContents(), ["scor"]);
      assert.match(await page.getByRole("alert").innerText(), /did you mean score\?/);
      assert.ok((await page.locator(".tok-string").count()) > 0);
      await page.keyboard.type("score");
      await settled(page);
      assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
      assert.equal(await page.locator(".cm-line.changed").count(), 1);
      assert.deepEqual(await figures(page), ["2.00", "69.44%"]);
    },
    { hash: fragment('dice = 2\ncombo = [{ name = "🎲🎲", dice = "6", scor = 6 }]\n') },
  ));

test("a roll that is clicked gets its partition and advice", () =>
  play(async (page) => {
    await pick(page, "greed-straight");
    await (
      await openTab(page, "Scorers")
    )
      .getByRole("button", { name: "Try 1 2 3 4 5 6" })
      .first()
      .click();
    const panel = page.getByRole("tabpanel", { name: "Try a roll" });
    await panel.getByText("1 2 3 4 5 6 scores 2100.").waitFor();
    await panel.getByText(command("advise", "greed-straight", "123456").split("\n")[0]).waitFor();

    await pick(page, "farkle-simple");
    await panel.getByLabel("Type a roll").fill("153");
    await panel.getByLabel("Turn total").fill("250");
    await panel.getByText("Keep 1 5 and bank 400.").waitFor();
    await panel.getByLabel("My score").fill("7000");
    await panel.getByLabel("Opponent's score").fill("9500");
    await panel.getByText("The chance to win is then").waitFor({ timeout: 120_000 });
  }));

test("a game and a card are solved on request, and a solve can be cancelled while the page works", () =>
  play(async (page) => {
    await pick(page, "pig");
    const panel = await openTab(page, "Whole game");
    await panel.getByRole("button", { name: "Solve the game" }).click();
    await panel.getByText("The first player wins 53.06%").waitFor();
    assert.match(
      await downloaded(page, panel.getByRole("button", { name: "game.csv" })),
      /^first_player_wins/,
    );

    await pick(page, "farkle");
    await panel.getByText("was of other rules").waitFor();
    await panel.getByLabel("All figures").check();
    await panel.getByRole("button", { name: "Solve the game" }).click();
    await panel.locator("progress[value]").waitFor();
    await change(page, "straight", "3000");
    await panel.getByRole("button", { name: "Cancel" }).click();
    await panel.getByText("The solve was cancelled.").waitFor();

    await pick(page, "generala");
    await panel.getByRole("button", { name: "Solve the card" }).click();
    await panel.getByText("What each box holds at the end").waitFor({ timeout: 120_000 });
    await page.reload();
    await page.getByText("What each box holds at the end").waitFor();
  }));

test("work that is too large is refused with the command that does it", () =>
  play(async (page) => {
    await change(page, "Goal", "100000");
    const panel = await openTab(page, "Whole game");
    await panel.getByRole("button", { name: "Solve the game" }).click();
    assert.match(await panel.locator(".command").innerText(), /^hotdice game house\.toml/);

    await change(page, "Dice in hand", "25");
    const refusal = page.locator("#status");
    assert.equal(await refusal.locator(".command").innerText(), "hotdice analyze house.toml");
    assert.match(
      await downloaded(page, refusal.getByRole("button", { name: "Download house.toml" })),
      /^dice = 25 /m,
    );
  }));

test("the keyboard alone changes a rule, and gets from a table to a roll", () =>
  play(async (page) => {
    const focused = () =>
      page.evaluate(
        () =>
          document.activeElement.labels?.[0]?.textContent ??
          document.activeElement.ariaLabel ??
          document.activeElement.textContent,
      );
    const tabTo = async (name) => {
      for (let presses = 0; (await focused()) !== name; presses++) {
        assert.ok(presses < 80, name);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("straight");
    await page.keyboard.press("ArrowUp");
    await tabTo("Findings");
    await settled(page);
    await page.keyboard.press("ArrowRight");
    await tabTo("Try 1 2 3 4 5 6");
    await page.keyboard.press("Enter");
    await page.getByText("1 2 3 4 5 6 scores 1550.").waitFor();
  }));

for (const [screen, options] of Object.entries({
  desk: DESK,
  "dark-desk": { ...DESK, colorScheme: "dark" },
  "dark-phone": { ...PHONE, colorScheme: "dark" },
  phone: PHONE,
})) {
  test(`every tab on a ${screen} fits and passes axe`, () =>
    play(async (page) => {
      await page.evaluate(axe.source);
      await change(page, "straight", "2500");
      for (const tab of ["Rule file", "Controls", ...RESULTS, "Play"]) {
        const panel = await openTab(page, tab);
        if (tab === "Controls" && options.colorScheme)
          await page.getByText("Add a combination").click();
        if (tab === "Try a roll") {
          await panel.getByLabel("Type a roll").fill("1 5 5 2 2 2");
          await panel.getByText("Every option").waitFor();
        }
        if (tab === "Download") await panel.getByText("summary.csv").waitFor();
        await page.screenshot({
          path: `${SCREENSHOTS}/playground-${screen}-${tab.toLowerCase().replaceAll(" ", "-")}.png`,
        });
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          options.viewport.width,
          tab,
        );
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        assert.deepEqual(
          violations.map((it) => `${tab}, ${it.id}: ${it.nodes[0].html}`),
          [],
        );
      }
    }, options));
}
