// Matches, solved games and grades in the npm package.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";

import { hotdice as program, root, scratch } from "./support.js";

const hotdice = createRequire(import.meta.url)(path.join(root, "bindings/web"));
const { Computer, Match, SolvedGame, exportGame, grade, gradeLog, simulate, solve } = hotdice;

const command = (...args) =>
  execFileSync(program, [...args, "--no-cache"], { cwd: scratch, encoding: "utf8", stdio: "pipe" });
const near = (found, wanted, gap = 1e-12) =>
  assert.ok(Math.abs(found - wanted) <= gap, `${found} is not ${wanted}`);
const SHORT = { set: { "game.goal": 30 } };
const pig = solve("pig", SHORT);

function playOut(match, choose = () => 0) {
  while (match.next !== "nobody") {
    if (match.next === "dice") match.throw();
    else match.apply(choose(match));
  }
  return match;
}

const bankAt =
  (least) =>
  ({ actions }) =>
    actions.find(({ action, total }) => (action === "bank") === total >= least);

test("every preset plays to its end, and is the same once saved and loaded", () => {
  for (const { name } of hotdice.rules()) {
    const match = new Match(name, { seed: 3, players: 3 });
    const stop = () => match.actions().find(({ action }) => action !== "reroll") ?? 0;
    const loaded = Match.load(JSON.parse(JSON.stringify({ match: playOut(match, stop) })).match);
    assert.deepEqual(loaded.situation(), match.situation(), name);
    assert.deepEqual(match.steps().at(-1).scores, match.scores, name);
  }
});

test("a seed settles the dice, and a match with none has its own", () => {
  const rolls = (match) =>
    playOut(match)
      .steps()
      .map((step) => step.roll);
  const match = new Match("pig");
  assert.notEqual(match.seed, new Match("pig").seed);
  assert.notEqual(pig.start().seed, pig.start().seed);
  const [copy, other] = [match.copy(), match.copy(match.seed + 1)];
  const thrown = rolls(copy);
  assert.deepEqual(match.steps(), []);
  assert.deepEqual(rolls(new Match("pig", { seed: match.seed })), thrown);
  assert.deepEqual(rolls(copy.again(match.seed)), thrown);
  assert.notDeepEqual(rolls(other), thrown);
});

test("a wrong step is refused with the reason, and changes nothing", () => {
  const match = new Match("farkle");
  near(
    match.outcomes().reduce((sum, { chance }) => sum + chance, 0),
    1,
  );
  assert.throws(() => match.apply(0), { kind: "input", message: /dice must be thrown first/ });
  assert.throws(() => match.roll([1, 5]), /of 6 dice, not 2/);
  match.roll("1 1 1 5 2 3");
  const [stale] = match.actions();
  match.apply("keep 1, throw");
  match.roll([5, 2, 3, 4, 4]);
  const saved = match.save();
  assert.throws(() => match.apply("keep 2, throw"), /2 is no legal keep of/);
  assert.throws(() => match.apply(stale), /not one of the actions that are legal now/);
  assert.throws(() => match.apply(9), /there is no action 9/);
  for (const action of [-1, 0.5, NaN, 2 ** 32, undefined, null, {}])
    assert.throws(() => match.apply(action), /expected an action/);
  assert.throws(() => match.throw(), /must choose an action first/);
  assert.throws(() => match.seat([{ name: "Ann" }, { name: "Ann" }]), /a name of their own/);
  assert.equal(match.save(), saved);
  assert.deepEqual(
    [1, 2, 3, 4].map(() => match.undo()),
    [true, true, true, false],
  );

  assert.throws(() => new Match("pig", { seed: -1 }), { keyword: "seed" });
  assert.throws(() => new Match("pig", { player: 3 }), { keyword: "player" });
  assert.throws(() => new Match("pig", { players: 0 }), { keyword: "players" });
  assert.throws(() => Match.load({ ...JSON.parse(saved), hotdice_match: 2 }), /format 2/);
  assert.throws(() => Match.load(saved.replace('"keep":"1"', '"keep":"2"')), /step 2/);
  assert.throws(() => pig.value(match), /other rules/);
  assert.throws(() => pig.value({}), /expected a `Match`/);
  match.free();
  assert.throws(() => match.next, /was freed/);
});

test("a solved game agrees with advice, in a batch too, and after saving", () => {
  const match = pig.start();
  match.roll([5]);
  const { options } = hotdice.advise("pig", [5], { ...SHORT, scores: [0, 0] });
  assert.equal(match.actions()[pig.best(match)].action, options[0].action);
  near(pig.value(match), options[0].value);
  near(Math.min(...pig.actionValues(match)), options[1].value);
  assert.deepEqual(pig.advise([5], { scores: [0, 0] }).options, options);

  const loaded = SolvedGame.load(pig.save().buffer);
  const batch = { roll: [[5], "3"], total: [0, 12], scores: [BigInt64Array.of(0n, 9n), 0] };
  assert.deepEqual(
    [...loaded.values(batch)],
    [pig.value(match), pig.valueAt({ roll: [3], total: 12, scores: [9, 0] })],
  );
  assert.throws(() => pig.values({ ...batch, total: [0, 1.5] }), /row 1: `total`/);
  assert.throws(() => pig.values({ ...batch, total: [0] }), /its length is 1/);
  assert.throws(() => pig.values({ totals: [0] }), { keyword: "totals" });
  assert.throws(() => SolvedGame.load(pig.save().slice(0, -9)), { name: "HotdiceError" });

  const card = solve("generala");
  const [open, filled] = card.values({ card: { ones: [NaN, 3] } });
  near(open, card.startValue);
  near(filled, card.valueAt({ card: { ones: 3 } }));
});

test("an opponent of a stated strength wins that share against the best play", () => {
  const rival = pig.computer("wins:40%");
  const chances = [1, 2].map((seat) => pig.grade("wins:40%", { seat }).expected_points);
  near((chances[0] + chances[1]) / 2, 0.4, 2 * rival.handicap.margin);
  const match = pig.start(5);
  const twin = new Computer(match, "wins:40%");
  const choose = (match) => (
    assert.equal(twin.choose(match), rival.choose(match)),
    twin.choose(match)
  );
  playOut(match, choose);
  assert.equal(pig.computer("optimal").handicap, undefined);
  assert.throws(() => pig.computer("strong"), /strong/);
});

test("a function gets the grade that the command gives the same strategy", () => {
  const wanted = JSON.parse(command("grade", "pig", "--player", "bank-at:12", "--format", "json"));
  const found = grade("pig", bankAt(12), { max_cost: 0.1 });
  assert.ok(found.exact && found.passed === false);
  near(found.cost, wanted.cost);
  near(
    found.mistakes.reduce((sum, { share }) => sum + share, found.other_share),
    found.cost,
  );
  near(grade("pig", () => 0).expected_points, 20 / 6);
  near(pig.grade(bankAt(12)).cost, grade("pig", bankAt(12), { ...SHORT, game: true }).cost);
});

test("functions sit in a simulation, each in its own seat", () => {
  const seats = [new Set(), new Set()];
  const watched = (place, bot) => (situation) => (
    seats[place].add(situation.mover),
    bot(situation)
  );
  const player = [watched(0, () => 0), "max-points", watched(1, bankAt(20))];
  const { players } = simulate("pig", { player, games: 300 });
  assert.deepEqual(seats, [new Set([0]), new Set([2])]);
  assert.ok(players[0].wins < players[2].wins);
});

test("a bot's exception reaches the caller whole, and a wrong answer is named", () => {
  const thrown = new RangeError("no");
  const broken = () => assert.fail(thrown);
  assert.throws(
    () => grade("pig", broken),
    (it) => it === thrown,
  );
  assert.throws(
    () => simulate("pig", { player: [broken, "max-points"] }),
    (it) => it === thrown,
  );
  for (const [answer, message] of [
    [7, /gave 7, and not one of the actions or an index from 0 to 1/],
    [undefined, /gave undefined/],
    [Promise.resolve(0), /gave a promise/],
  ])
    assert.throws(() => grade("pig", () => answer), { kind: "bot", message });
  assert.throws(() => grade("pig"), { keyword: "bot" });
  // A bot may itself ask the package.
  const best = ({ roll, total, actions }) => {
    const [{ action }] = hotdice.advise("pig", roll, { total }).options;
    return actions.find((legal) => legal.action === action);
  };
  near(grade("pig", best).cost, 0);
});

test("a review and an export are those of the command", () => {
  const match = pig.start(11);
  match.seat([{ name: "Ann" }, { name: "Bo", strategy: "easy" }]);
  fs.writeFileSync(path.join(scratch, "match.json"), playOut(match).save());
  const { players } = gradeLog(match);
  const wanted = JSON.parse(command("grade", "--log", "match.json", "--format", "json"));
  assert.deepEqual(players, wanted.players);
  assert.deepEqual(pig.gradeLog([match.save()]).players, players);
  assert.deepEqual(Match.load(match.save()).participants, match.participants);
  assert.throws(() => gradeLog(match, { names: ["Cy"] }), { keyword: "names" });
  assert.throws(() => gradeLog([]), /no game/);

  const files = {};
  exportGame("pig", { ...SHORT, games: 5, out: (name, text) => (files[name] = text) });
  assert.equal(
    files["values.csv"],
    command("export", "pig", "--set", "game.goal=30", "--format", "csv"),
  );
  assert.equal(JSON.parse(files["game.json"]).hotdice_game, 1);
  assert.equal(pig.export({ games: 5 }).value, pig.startValue);
});
