// Runs the manual's readers on every decision in some folders, and prints how many there were.
import assert from "node:assert/strict";
import fs from "node:fs";

import { choose, decide, decideHold } from "./reader.mjs";

let count = 0;
for (const folder of process.argv.slice(2)) {
  const read = (name) => JSON.parse(fs.readFileSync(`${folder}/${name}.json`));
  const file = read("strategy");
  for (const decision of read("strategy-decisions")) {
    count += 1;
    if (file.turn === "general") {
      assert.equal(choose(file, decision), decision.best, `${folder}: ${JSON.stringify(decision)}`);
      continue;
    }
    const { keep, action, ...situation } = decision;
    const found = (file.turn === "press" ? decide : decideHold)(file, situation);
    const problem = `${folder}: ${JSON.stringify(decision)}, not ${JSON.stringify(found)}`;
    assert.deepEqual([found.keep, found.action], [keep, action], problem);
  }
}
console.log(String(count));
