// The npm package reads inventories, results and logs from tables, as the command does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";

import { hotdice as command, root, scratch, serve, visit } from "./support.js";

const DIST = path.join(root, "bindings/web/dist");
const { check, game, gradeLog, loadout, solve, turn } = createRequire(import.meta.url)(
  path.join(DIST, "node.cjs"),
);

function write(name, text) {
  fs.writeFileSync(path.join(scratch, name), text);
  return path.join(scratch, name);
}

const json = (...args) =>
  JSON.parse(execFileSync(command, [...args, "--format", "json"], { cwd: scratch, stdio: "pipe" }));

const ROWS = [
  ["die", "w1", "w2", "w3", "w4", "w5", "w6", "count"],
  ["Dé pipé", 3, 1, 1, 1, 2, 1, 2],
  ["Odd", 2, 1, 2, 1, 2, 1, 5],
];
const parted = (mark) => ROWS.map((row) => row.join(mark)).join("\n");
const record = (row) => Object.fromEntries(row.map((cell, place) => [ROWS[0][place], cell]));

test("an inventory in any form of text ranks the hands that the command does", () => {
  const file = write("dice.csv", parted(","));
  const expected = json("loadout", "kcd", "--inventory", file, "--by", "throw");
  const [head, ...body] = ROWS.map((row) => `| ${row.join(" | ")} |`);
  const tables = [
    parted(","),
    parted("\t"),
    [head, "|---".repeat(8) + "|", ...body].join("\n"),
    JSON.stringify(ROWS.slice(1).map(record)),
    Buffer.from(`\ufeff${parted(";")}`, "utf16le"),
  ];
  for (const inventory of [file, ...tables.map((table) => ({ table }))])
    assert.deepEqual(loadout("kcd", { inventory, by: "throw" }), expected);
});

test("layout options settle a table, and two hands stay apart", () => {
  const table = "a;b\nHeavy;1 1 1 1 1 4.5";
  assert.throws(() => turn("pig", { hand: { table } }), { message: /weight_column/ });
  const layout = { name_column: "a", weight_column: "b", delimiter: ";" };
  const toml = "[[die]]\nweights = [1, 1, 1, 1, 1, 4.5]";
  assert.equal(
    turn("pig", { hand: { table }, ...layout }).expected_points,
    turn("pig", { hand: { toml } }).expected_points,
  );
  const die = (weights) => ({ table: `die,weights\nd,${weights}` });
  const race = (hand, versus) => game("pig", { hand, versus, set: { "game.goal": 20 } });
  const [good, fair] = [die("1 1 1 1 1 9"), die("1 1 1 1 1 1")];
  assert.ok(race(good, fair).first_player_wins > race(good, good).first_player_wins);
});

test("a table of results is checked, and a wrong one throws its diagnosis", () => {
  const table = "dice,score\n1 1 5,250\n2 2 2,200";
  assert.deepEqual(
    check("farkle", { table }),
    json("check", "farkle", "--results", write("r.csv", table)),
  );
  const wrong = write("wrong.tsv", "got\troll\n250\t115\n0\t222");
  assert.throws(() => check("farkle", wrong, { score_column: "got" }), {
    name: "WrongScorer",
    message: /2 2 2/,
  });
  assert.equal(check("farkle", wrong, { score_column: "got", throws: false }).differing, 1);
});

test("a table of rolls is graded, by rules or by a solved game", () => {
  const table = "player,roll,keep,action\nAnn,4,4,bank\nBo,1,,\nAnn,6,6,throw\nAnn,5,5,bank";
  const { players } = json("grade", "pig", "--no-cache", "--log", write("log.csv", table));
  assert.deepEqual(gradeLog({ table }, { rules: "pig" }).players, players);
  assert.deepEqual(solve("pig").gradeLog({ table }).players, players);
  assert.throws(() => gradeLog({ table }), { message: /needs the rules/ });
});

test("what is no table is refused with its cause", () => {
  const refusals = [
    [parted(","), /as `\{ table: text \}`/],
    [{ table: 7 }, /a string or a `Uint8Array`/],
    [{ table: "" }, /^the inventory: /],
    [{ table: "PK\x03\x04" }, /workbook.*save it as plain text/],
    [{ table: parted(",").replace(",3,", ",-3,") }, /row 2/],
    [{ table: " ".repeat(1_000_001) }, /bytes in an inventory/],
    ["none.csv", /cannot read none.csv/],
  ];
  for (const [inventory, message] of refusals)
    assert.throws(() => loadout("kcd", { inventory }), { name: "HotdiceError", message });
  assert.throws(() => check("pig", { table: "1,0" }, { boxes: true }), { keyword: "boxes" });
  assert.throws(() => check("pig", () => 0, { score_column: "b" }), { keyword: "score_column" });
});

test("a browser reads a table too, and has no paths", () => {
  const source = fs.readFileSync(path.join(DIST, "browser.mjs"), "utf8");
  return serve({ "/": "<link rel=icon href=data:,>" }, (url) =>
    visit({ url }, { offline: false }, async (page) => {
      const [differing, refusal] = await page.evaluate(async (source) => {
        const { check } = await import(
          URL.createObjectURL(new Blob([source], { type: "text/javascript" }))
        );
        const { differing } = check("pig", { table: "dice,score\n1,1" }, { throws: false });
        return [differing, await (async () => check("pig", "r.csv"))().catch((it) => it.message)];
      }, source);
      assert.equal(differing, 1);
      assert.match(refusal, /a browser has no files; give the text as `\{ table: text \}`/);
    }),
  );
});
