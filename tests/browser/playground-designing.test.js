// Making a new game: the gallery, the editor's help, and the controls for dice and mechanisms.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import {
  change,
  control,
  figures,
  fragment,
  openTab,
  pick,
  play,
  preset,
  ruleFile,
  settled,
} from "./playground-support.js";
import { hotdice, presets, scratch } from "./support.js";

const SMALL = 'dice = 2\n\n[params]\nprize = 5\n\n[[combo]]\nname = "six"\ndice = "6"\nscore = 1\n';

async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

/** The page finds no mistake, and has the best turn that the command finds for its rule file. */
async function agreed(page) {
  await settled(page);
  assert.equal(await page.locator("#status .problem, #warnings p").count(), 0);
  const text = await ruleFile(page);
  fs.writeFileSync(path.join(scratch, "mine.toml"), text);
  const options = { cwd: scratch, stdio: "pipe" };
  const turn = JSON.parse(execFileSync(hotdice, ["turn", "mine.toml", "--format=json"], options));
  assert.ok((await figures(page)).includes(turn.expected_points.toFixed(2)), text);
  return text;
}

test("the gallery has every preset once, by its kind, and finds one by its words", () =>
  play(async (page) => {
    await press(page, "Gallery");
    const shelf = async (name) => {
      const facts = await page.getByRole("region", { name }).locator("small").allTextContents();
      return facts.map((it) => it.split(" · ")[0]);
    };
    const examples = {
      "Press your luck": "farkle",
      "Re-rolls and cards": "yahtzee",
      "Counters, triggers and bags": "zombie-dice",
      "One throw a turn": "yacht",
    };
    const all = [];
    for (const [kind, example] of Object.entries(examples)) {
      all.push(...(await shelf(kind)));
      assert.ok((await shelf(kind)).includes(example), kind);
    }
    assert.deepEqual(all.sort(), presets().sort());

    await page.getByLabel("Find a game").fill("chess");
    await page.getByText("No game has those words.").waitFor();
    await page.getByLabel("Find a game").fill("Brains");
    await page.keyboard.press("Tab");
    assert.match(await page.locator(":focus").innerText(), /^Zombie Dice[^]*3 of 13 dice/);
    await page.keyboard.press("Enter");
    assert.equal(await page.locator("#picker").inputValue(), "zombie-dice");
    assert.equal(await page.locator(":focus").innerText(), "Gallery");
  }));

test("each starter opens as a rule file that is sound, and is kept as the visitor's own", () =>
  play(async (page) => {
    for (const name of ["press-your-luck game", "scorecard game", "one-throw", "with powers"]) {
      await press(page, "Gallery");
      await page.locator("#gallery").getByRole("button", { name }).click();
      assert.match(await page.locator(".cm-line:visible").first().innerText(), /^# /);
      await agreed(page);
      const panel = await openTab(page, "Whole game");
      await panel.getByRole("button", { name: "Solve" }).click();
      await panel.getByText("Download its tables").waitFor();
    }
    await page.reload();
    await settled(page);
    assert.equal(await page.locator('[label="Your rules"] option').count(), 4);
  }));

test("the editor completes headings, keys, values and names, by keyboard", () =>
  play(
    async (page) => {
      await openTab(page, "Rule file");
      await page.locator(".cm-content").press("Control+End");
      const offered = page.locator(".cm-completionLabel");
      const accept = async (typed, label) => {
        await page.keyboard.type(typed);
        const first = page.locator(
          ".cm-tooltip-autocomplete:not([class*=disabled]) [aria-selected]",
        );
        await first.getByText(label, { exact: true }).waitFor();
        // The list ignores keys for a moment after it opens.
        await page.waitForTimeout(100);
        await page.keyboard.press("Enter");
      };
      await accept("[tur", "[turn]");
      await accept("\nkee", "keep");
      await offered.getByText('"face"').waitFor();
      assert.deepEqual(await offered.allTextContents(), ['"any"', '"all"', '"face"']);
      await accept("f", '"face"');
      await accept("\npenalty = { busts = 2, p", "points");
      await page.keyboard.type("3 }\nmust_score = true\n");
      await accept("[[tri", "[[trigger]]");
      await page.keyboard.type('\nname = "tip"\non = "bank"\n');
      await accept('set = "total = total + pri', "prize");
      await page.keyboard.type('"\n');
      await page.keyboard.press("Control+Space");
      await offered.getByText("optional").waitFor();
      const keys = await offered.allTextContents();
      assert.ok(!keys.includes("on") && !keys.includes("score"), keys.join());
      await page.keyboard.press("Escape");
      const turn =
        '[turn]\nkeep = "face"\npenalty = { busts = 2, points = 3 }\nmust_score = true\n';
      const trigger = '[[trigger]]\nname = "tip"\non = "bank"\nset = "total = total + prize"\n';
      assert.equal(await agreed(page), SMALL + turn + trigger);
    },
    { hash: fragment(SMALL) },
  ));

test("a key is explained under the pointer, and at the caret, by the section that it is in", () =>
  play(
    async (page) => {
      await openTab(page, "Rule file");
      const dice = page.locator(".cm-content").getByText("dice", { exact: true });
      await dice.first().hover();
      await page.locator(".cm-tooltip").getByText("The size of the hand.").waitFor();
      const help = page.locator(".cm-panels");
      await dice.last().click();
      await help.getByText("combo.dice A pattern such as").waitFor();
      await page.locator(".cm-content").press("Control+End");
      await page.keyboard.insertText('# dice = [\n[counters]\nheat = { most = 1, lasts = "game"');
      await help.getByText(/^counters.heat.lasts .* one of "turn", "game"\.$/).waitFor();
    },
    { hash: fragment(SMALL) },
  ));

test("the count of dice keeps special dice special, and says how many are fair", () =>
  play(async (page) => {
    for (const size of ["5", "7"]) {
      await change(page, "Dice in hand", size);
      assert.match(await agreed(page), new RegExp(`^dice = ${size} [^]*^count = ${size}$`, "m"));
    }
    await page.goto(
      page.url() +
        fragment(`${SMALL.replace("prize = 5", "")}\n[[die]]\nname = "hot"\nfaces = [5, 6]\n`),
    );
    await change(page, "Dice: hot", "3");
    await page.getByText("That makes 4 in hand.").waitFor();
    await change(page, "Fair dice", "0");
    assert.match(await agreed(page), /^dice = 3\n[^]*count = 3/);
    assert.equal((await figures(page))[0], "1.50");
  }, preset("wreck-divers")));

test("faces are locked with a tick, under re-rolls and in a turn", () =>
  play(async (page) => {
    const locked = page.getByRole("group", { name: "Faces that are locked" });
    const before = await figures(page);
    for (const face of ["6", "1"]) await locked.getByLabel(face).check();
    assert.match(await agreed(page), /^lock = \[1, 6\]$/m);
    assert.notDeepEqual(await figures(page), before);
    await press(page, "Faces that are locked was none: put that back");
    assert.equal(await page.locator("#picker").inputValue(), "generala");

    await pick(page, "wreck-divers");
    await page.getByRole("group", { name: "Faces that leave" }).getByLabel("weed").check();
    assert.match(await agreed(page), /^lock = \["shark", "weed"\] +# sharks/m);
  }, preset("generala")));

test("counters and triggers are added, changed, removed and put back with the controls", () =>
  play(async (page) => {
    const first = await ruleFile(page);
    await press(page, "Add the trigger");
    assert.match(await page.locator(":focus").innerText(), /^second chance new\s+After a bust/);
    assert.match(await agreed(page), /saves = \{ most = 1, start = 1, lasts = "game" \}/);
    await page.getByText("A counter of 0 to 1").click();
    await change(page, "saves: At most", "2");
    await change(page, "saves: Starts at", "2");
    await control(page, "saves: Lasts").selectOption("One turn");
    assert.match(await agreed(page), /saves = \{ most = 2, start = 2, lasts = "turn" \}/);

    await page.getByLabel("New counter").fill("saves");
    await press(page, "Add the counter");
    assert.equal(await page.locator(".adding input:invalid").count(), 1);
    await page.getByLabel("New counter").fill("Big heat");
    await press(page, "Add the counter");
    const part = (label) => control(page, `second chance: ${label}`);
    await part("When").selectOption("After a throw");
    await part("And then").selectOption("Add dice");
    await part("And then").selectOption("Re-roll some dice");
    await part("Most dice to re-roll").waitFor();
    await part("With the dice").pressSequentially("1");
    await part("It sets").press("End");
    await part("It sets").pressSequentially("; big_heat = 1");
    await part("Only if").fill("saves > big_heat");
    const text = await agreed(page);
    for (const line of ['set = ["saves = saves - 1", "big_heat = 1"]', "reroll = 1", 'dice = "1"'])
      assert.ok(text.includes(`\n${line}\n`), line);
    assert.doesNotMatch(text, /^do =/m);
    const changes = (await openTab(page, "What changed")).getByRole("listitem");
    assert.ok((await changes.allTextContents()).includes("trigger second chance: added"));

    await press(page, "Remove second chance");
    for (const name of ["saves", "big_heat"]) await press(page, `Remove ${name}`);
    assert.equal(await ruleFile(page), first);

    await pick(page, "great-rolled-ones");
    await page.locator("summary", { hasText: "other dice score" }).click();
    await press(page, "Remove other dice score");
    await press(page, "Put back other dice score");
    assert.equal(await page.locator("#picker").inputValue(), "great-rolled-ones");
  }, preset("pig")));

test("every usual trigger can be added to every kind of game that it is offered for", () =>
  play(async (page) => {
    for (const game of ["pig", "threes", "cul-de-chouette"]) {
      await pick(page, game);
      const usual = page.getByLabel("New trigger");
      for (const label of await usual.locator("option:enabled").allTextContents()) {
        await usual.selectOption({ label });
        await press(page, "Add the trigger");
        assert.equal(await page.locator("#status .problem").count(), 0, `${game}, ${label}`);
        await press(page, "Undo");
      }
    }
    await pick(page, "kcd-badges");
    await page.locator("summary", { hasText: /^saves/ }).click();
    await change(page, "saves: Starts at, in seat 2 and on", "1");
    assert.match(await ruleFile(page), /saves = \{ most = 3, start = \["resurrection", 1\]/);
  }));
