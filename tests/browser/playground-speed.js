// Times the playground, beside the command on one thread: `node playground-speed.js`.
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { control, openTab, pick, play, settled } from "./playground-support.js";
import { hotdice, scratch } from "./support.js";

const RUNS = 21;
const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];

function timeCommand(...args) {
  const started = performance.now();
  execFileSync(hotdice, [...args, "--threads", "1"], { cwd: scratch, stdio: "ignore" });
  return performance.now() - started;
}

/** From the input event until the frame with the new results is drawn. */
async function timeChange(input, value) {
  const started = performance.now();
  input.value = value;
  input.dispatchEvent(new Event("input"));
  const main = document.querySelector("main");
  await new Promise((done) =>
    new MutationObserver(() => main.ariaBusy === "false" && done()).observe(main, {
      attributes: true,
    }),
  );
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}

test("the time from a change to its results, and that of a solve", () =>
  play(async (page) => {
    const rows = [];
    for (const preset of ["farkle", "farkle-simple", "farkle-flat", "farkle-facebook"]) {
      for (const tab of ["Findings", "What changed", "Odds", "Charts", "Best turn"]) {
        await pick(page, preset);
        await openTab(page, tab);
        const times = [];
        for (let run = 0; run < RUNS; run++) {
          times.push(
            await control(page, "single one").evaluate(timeChange, String(150 + 50 * (run % 2))),
          );
        }
        rows.push({
          preset,
          tab,
          median: Math.round(median(times)),
          slowest: Math.round(Math.max(...times)),
        });
      }
    }
    console.table(rows);

    for (const preset of ["yahtzee", "farkle-simple", "farkle"]) {
      await pick(page, preset);
      const panel = await openTab(page, "Whole game");
      const started = performance.now();
      await panel.getByRole("button", { name: "Solve" }).click();
      await page.waitForFunction(() => !document.querySelector("#game .stale"), null, {
        timeout: 0,
      });
      const [time, beside] = [
        performance.now() - started,
        timeCommand("game", preset, "--no-cache"),
      ];
      console.log(
        `${preset}: ${Math.round(time)} ms, ${(time / beside).toFixed(1)} times the command`,
      );
    }

    await page.reload();
    await settled(page);
    console.log(`start: ${Math.round(await page.evaluate(() => performance.now()))} ms`);
  }));
