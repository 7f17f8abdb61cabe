// The npm package, packed and installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";

import { hotdice as command, root, scratch, serve, visit } from "./support.js";

const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, encoding: "utf8" });
const write = (name, text) => {
  fs.writeFileSync(path.join(scratch, name), text);
  return path.join(scratch, name);
};

write("package.json", "{}");
// It is built already.
const archive = run(
  "npm",
  "pack",
  path.join(root, "bindings/web"),
  "--ignore-scripts",
  "--silent",
).trim();
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
const hotdice = createRequire(path.join(scratch, "package.json"))("hotdice");
const pig = ([die]) => (die === 1 ? 0 : die);

test("it has the command's version, and the manual's examples run", () => {
  assert.equal(archive, `${run(command, "--version").trim().replace(" ", "-")}.tgz`);
  const manual = fs.readFileSync(path.join(root, "docs/javascript.md"), "utf8");
  const examples = [...manual.matchAll(/```js\n([^]*?)```/g)];
  assert.equal(examples.length, 6);
  for (const [, example] of examples) run("node", write("example.mjs", example));
});

test("its types take right calls and refuse wrong ones, as a module and as a script", () => {
  const code = `import { advise, check, game, loadout, turn } from "hotdice";
    import { type Bot, Match, grade, gradeLog, simulate, solve } from "hotdice";
    const [match, bot] = [new Match("pig", { seed: 1 }), ((it) => it.actions[0]) satisfies Bot];
    match.apply(match.actions()[solve("pig").best(match)]);
    const costs: number[] = [grade("pig", bot).cost, gradeLog([match]).players[0].cost];
    simulate("pig", { player: ["hard", (situation) => situation.actions.length - 1] });
    // @ts-expect-error
    grade("pig", async () => 0);
    const action: string = advise("farkle", [1, 5], { total: 300 }).options[0].action;
    advise("zombie-dice", ["green:brain"], { held: ["red:shotgun"], counter: { saves: 1 } });
    advise("generala", { their_card: [{ ones: 1 }, {}], their_repeats: [0, 0] }).options[0].mean;
    loadout("kcd-badges")[0].badges;
    loadout("kcd", { inventory: { table: "" }, weight_column: ["2..7"], decimal: "comma" });
    check("pig", { table: new Uint8Array() }, { score_column: "got" }).differing;
    gradeLog({ table: "" }, { rules: "pig", roll_column: "dice" });
    const text: string = turn("farkle", { format: "md" });
    const result = game("pig");
    const chance: number = "expected_points" in result ? result.expected_points : result.first_player_wins;
    check("pig", (dice) => dice[0] + 1);
    check("yacht", (box, dice) => box.length + dice[0], { boxes: true });
    // @ts-expect-error
    turn("farkle", { targte: 1000 });
    // @ts-expect-error
    turn("farkle").expected;`;
  const tsc = path.join(root, "tests/browser/node_modules/typescript/bin/tsc");
  run(
    "node",
    tsc,
    "--noEmit",
    "--strict",
    "--module",
    "node16",
    write("a.mts", code),
    write("b.cts", code),
  );
});

test("it still runs once it is bundled into an ES module for Node", () => {
  const app = write(
    "app.mjs",
    'import { table } from "hotdice"; console.log(table("pig", { dice: 2 }).length);',
  );
  const esbuild = createRequire(path.join(root, "bindings/web/package.json"))("esbuild");
  const outfile = path.join(scratch, "bundle.mjs");
  esbuild.buildSync({ entryPoints: [app], bundle: true, platform: "node", format: "esm", outfile });
  assert.equal(run("node", outfile), "2\n");
});

test("a browser imports it as one file", () => {
  const script = fs.readFileSync(path.join(scratch, "node_modules/hotdice/dist/browser.mjs"));
  return serve({ "/": '<link rel="icon" href="data:,">' }, (url) =>
    visit({ url }, { offline: false }, async (page) => {
      const found = await page.evaluate(async (text) => {
        const { advise } = await import(
          URL.createObjectURL(new Blob([text], { type: "text/javascript" }))
        );
        return advise("farkle", [1, 5, 5, 2, 3, 4]);
      }, script.toString());
      assert.deepEqual(found, hotdice.advise("farkle", "155234"));
    }),
  );
});

test("a card is played for a target, for one box or to win, and a turn has exact fractions", () => {
  const { advise, game, turn } = hotdice;
  assert.equal(game("generala", { target: 150 }).target_chance.toFixed(10), "0.5548173821");
  assert.equal(advise("generala", { final: 150 }).value.toFixed(10), "0.5548173821");

  const both = { threes: 9, fours: 12 };
  const card = { ...both, ones: 1, twos: 4, fives: 15, "full house": 30, "four of a kind": 40 };
  const theirs = { ...both, ones: 0, twos: 6, sixes: 24, straight: 20, generala: 50 };
  for (const their_card of [theirs, [theirs]])
    assert.equal(advise("generala", { card, their_card }).value.toFixed(10), "0.1575027175");

  const wanted = { rerolls: 1, box: "full house", fractions: true };
  assert.equal(advise("yahtzee", [4, 4, 1, 2, 6], wanted).fraction, "5/54");
  const { fractions } = turn("yahtzee", { target: 50, fractions: true });
  assert.equal(fractions.target_chance, "347897/7558272");
});

test("advice at a table of three is the command's", () => {
  const flags = ["--scores=60,70,90", "--no-cache", "--format=json"];
  const { value } = JSON.parse(run(command, "advise", "pig", "5", ...flags));
  assert.ok(Math.abs(hotdice.advise("pig", [5], { scores: [60, 70, 90] }).value - value) < 1e-12);
});

test("check throws the diagnosis, or names the roll on which a scorer failed", () => {
  assert.equal(
    hotdice.check("pig", (dice) => BigInt(hotdice.score("pig", dice).optimal)).checked,
    6,
  );
  const isDiagnosis = (it) =>
    it instanceof hotdice.WrongScorer &&
    /^Wrong on 1 of 6/.test(it.message) &&
    it.verdict.differing === 1;
  assert.throws(() => hotdice.check("pig", ([die]) => die), isDiagnosis);
  assert.equal(hotdice.check("pig", () => 0, { throws: false }).differing, 5);
  for (const points of [undefined, 1.5, "3", NaN, 2n ** 63n, Promise.resolve(1)]) {
    assert.throws(() => hotdice.check("pig", () => points), {
      kind: "scorer",
      message: /on the roll \[1\]/,
    });
  }
  const cause = new RangeError("no");
  assert.throws(() => hotdice.check("pig", (dice) => (dice.pop() === 4 ? assert.fail(cause) : 0)), {
    cause,
    message: /\[4\]/,
  });
  const boxes = new Set();
  hotdice.check("yacht", (box, dice) => boxes.add(box).size + dice.length, {
    boxes: true,
    throws: false,
  });
  assert.equal(boxes.size, 12);
});

test("errors name keywords, and nothing that is given is ignored", () => {
  assert.throws(() => hotdice.Rules.fromToml("dice = 2\nsidse = 8"), {
    kind: "rules",
    span: { line: 2, column: 1, length: 5 },
    message: /\^{5}/,
  });
  assert.throws(
    () => hotdice.game(hotdice.Rules.fromToml(hotdice.rules("zilch").split("[game]")[0])),
    { message: /`set: \{"game.goal": 10000\}`/ },
  );
  assert.throws(() => hotdice.simulate("pig", { players: 2, evenSeats: true }), {
    keyword: "evenSeats",
    message: /even_seats/,
  });
  assert.throws(() => hotdice.turn("pig", { target: NaN }), { keyword: "target" });
  assert.throws(() => hotdice.turn("pig", { format: "xml" }), { keyword: "format" });
  assert.throws(() => hotdice.turn("pig", 1000), { keyword: "options" });
  assert.throws(() => hotdice.turn("none.toml"), { kind: "file" });
  assert.throws(() => hotdice.turn("pig", { rules: "farkle" }), { keyword: "rules" });
  assert.throws(() => hotdice.turn("pig", new Map([["target", 9]])), { keyword: "options" });
  assert.throws(() => hotdice.turn("pig", { set: { dice: undefined } }), { keyword: "set" });
  assert.throws(() => hotdice.turn({ ...hotdice.Rules.preset("pig"), dice: 3 }), {
    keyword: "rules",
  });
  assert.throws(() => hotdice.turn(hotdice.rules("pig")), { message: /make `Rules` of it/ });
  assert.throws(() => hotdice.turn(), { keyword: "rules" });
  assert.throws(() => hotdice.loadout("kcd", { inventory: "dice.csv" }), {
    kind: "file",
  });
  assert.throws(() => hotdice.table("farkle", "summary", { dice: 60 }), { kind: "limit" });
  assert.equal(
    hotdice.score("farkle", "123456", { set: new Map([["straight", 9n]]) }).optimal,
    150,
  );
});

test("rule files are read in any encoding, and files and warnings go to callbacks", () => {
  const text = `${hotdice.rules("pig")}[[combo]]\nname = "dés"\ndice = "a{7}"\nscore = 1`;
  const [warnings, files] = [[], {}];
  const callbacks = { warn: (it) => warnings.push(it), out: (name, it) => (files[name] = it) };
  hotdice.turn(write("house.toml", Buffer.from(text, "latin1")), callbacks);
  assert.match(warnings.join(), /dés/);
  run(command, "turn", "pig", "--out", "pig");
  assert.equal(
    files["turn-strategy.csv"],
    fs.readFileSync(path.join(scratch, "pig/turn-strategy.csv"), "utf8"),
  );
  assert.ok("strategy.json" in files);
});

test("progress can stop a solve, and a game is solved only once", () => {
  const [stop, tasks] = [new Error("enough"), new Set()];
  assert.throws(
    () => hotdice.game("farkle", { progress: (_, share) => share > 0 && assert.fail(stop) }),
    (it) => it === stop,
  );
  const ask = () =>
    hotdice.advise("pig", [4], { scores: [10, 50], progress: (task) => tasks.add(task) });
  const first = ask();
  assert.ok(tasks.delete("Solving the game"));
  assert.deepEqual(ask(), first);
  assert.ok(!tasks.has("Solving the game"));
  assert.equal(hotdice.check("pig", pig).differing, 0);
});

test("advice takes counters, and dice with their kinds as text or as a list", () => {
  const ask = (roll, held) => hotdice.advise("zombie-dice", roll, { dice: 7, total: 1, held });
  const roll = ["green:brain", "yellow:feet", "green:feet"];
  const held = ["green:brain", "green:shotgun"];
  assert.deepEqual(ask(roll, held), ask(roll.join(" "), held.join(" ")));
  assert.throws(() => ask(roll, ["blue:brain"]), { kind: "input", keyword: "held" });

  const saved = (counter) =>
    hotdice.advise("kcd-badges", "2 3", { set: { resurrection: 1 }, total: 200, counter });
  assert.deepEqual(saved({ saves: 1 }).options[0].triggers, ["resurrection"]);
  assert.throws(() => saved({ saves: 4 }), { keyword: "counter", message: /from 0 to 3/ });
});

test("a crash in one box does not hide the others", () => {
  const scorer = (box) => (box === "ones" ? assert.fail("no such box") : 0);
  assert.throws(() => hotdice.check("yacht", scorer, { boxes: true }), {
    kind: "scorer",
    message: /in "ones"[^]*other boxes[^]*Wrong/,
  });
});

test("notes and warnings are warnings of their own kinds", () => {
  const code = `const { Rules, loadout, rules } = require("hotdice");
    process.on("warning", (it) => console.log(it.name));
    const text = rules("pig") + '[[combo]]\\nname = "seven"\\ndice = "a{7}"\\nscore = 1';
    const toml = "[[die]]\\nweights = [1, 1, 1, 1, 1, 2]";
    loadout(Rules.fromToml(text), { inventory: { toml }, set: { "game.goal": 10 } });`;
  const names = run("node", "--no-warnings", write("notes.cjs", code));
  assert.equal(names, "HotdiceWarning\nHotdiceNote\n");
});

test("a game that is too large for 32 bits is refused", () => {
  const options = { set: { "game.goal": 70_000 }, no_limit: true };
  assert.throws(() => hotdice.game("pig", options), { kind: "limit", message: /4,000,000,000/ });
});
