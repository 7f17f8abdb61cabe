// An app with its own rules of Midnight. It prints the exact mean of playing by a strategy file.
import fs from "node:fs";

import { choose } from "./reader.mjs";

const file = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const known = new Map();

function way(held) {
  const total = held.reduce((sum, face) => sum + face, 0);
  if (held.length === 6) {
    const counts = held.includes(1) && held.includes(4);
    return counts ? { end: "bank", total: total - 5 } : { end: "bust", total: 0 };
  }
  const dice = Array(6 - held.length).fill({ kind: 1 });
  return { total, dice, aside: held.map((face) => ({ kind: 1, face })) };
}

function mean(held, roll) {
  if (held.length === 6) return way(held).total;
  const key = `${held.sort()}/${roll.sort()}`;
  if (!known.has(key) && held.length + roll.length < 6) {
    const means = [1, 2, 3, 4, 5, 6].map((face) => mean(held, [...roll, face]));
    known.set(key, means.reduce((sum, one) => sum + one) / 6);
  } else if (!known.has(key)) {
    const add = (keeps, face) => keeps.flatMap((keep) => [keep, [...keep, face]]);
    const keeps = roll.reduce(add, [held]).slice(1);
    known.set(key, mean(keeps[choose(file, { ways: keeps.map(way) })], []));
  }
  return known.get(key);
}

console.log(String(mean([], [])));
