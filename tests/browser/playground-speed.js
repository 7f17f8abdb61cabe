// Times the playground, beside the command on one thread: `node playground-speed.js`.
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { control, openTab, pick, play, settled } from "./playground-support.js";
import { hotdice, scratch } from "./support.js";

const RUNS = 21;
const SOLVES = 5;
const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];

function timeCommand(preset, env) {
  const [started, args] = [performance.now(), ["game", preset, "--no-cache", "--threads", "1"]];
  execFileSync(hotdice, args, { cwd: scratch, stdio: "ignore", env: { ...process.env, ...env } });
  return performance.now() - started;
}

/** From the input event until the frames are drawn with the first new figures, and with all. */
async function timeChange(input, value) {
  const started = performance.now();
  input.value = value;
  input.dispatchEvent(new Event("input"));
  const drawn = async (selector, changes) => {
    const element = document.querySelector(selector);
    await new Promise((done) => new MutationObserver(done).observe(element, changes));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
  };
  return Promise.all([
    drawn("#figures", { childList: true }),
    drawn("main", { attributeFilter: ["aria-busy"] }),
  ]);
}

/** From the click until the result is there. */
async function timeSolve(button) {
  const started = performance.now();
  button.click();
  while (document.querySelector("#game .stale")) await new Promise((done) => setTimeout(done, 2));
  return performance.now() - started;
}

test("the time from a change to its results, and that of a solve", () =>
  play(async (page) => {
    const rows = [];
    for (const preset of ["farkle", "farkle-simple", "farkle-flat", "farkle-facebook"]) {
      for (const tab of ["Review", "Findings", "What changed", "Odds", "Charts", "Best turn"]) {
        await pick(page, preset);
        await openTab(page, tab);
        const times = [];
        for (let run = 0; run < RUNS; run++) {
          times.push(
            await control(page, "single one").evaluate(timeChange, String(150 + 50 * (run % 2))),
          );
        }
        const [first, all] = [0, 1].map((place) => Math.round(median(times.map((it) => it[place]))));
        rows.push({ preset, tab, first, all });
      }
    }
    console.table(rows);

    const solves = [];
    for (const preset of ["yahtzee", "farkle-simple", "farkle", "ten-thousand"]) {
      const times = [];
      for (let run = 0; run < SOLVES; run++) {
        // A worker remembers what it has solved.
        await page.reload();
        await settled(page);
        await pick(page, preset);
        const panel = await openTab(page, "Whole game");
        const time = await panel.getByRole("button", { name: "Solve" }).evaluate(timeSolve);
        times.push([time, timeCommand(preset), timeCommand(preset, { HOTDICE_PORTABLE: "1" })]);
      }
      const [time, command, portable] = [0, 1, 2].map((place) => median(times.map((it) => it[place])));
      solves.push({
        preset,
        ms: Math.round(time),
        "times the command": (time / command).toFixed(1),
        "with 128-bit vectors": (time / portable).toFixed(1),
      });
    }
    console.table(solves);

    await page.reload();
    await settled(page);
    console.log(`start: ${Math.round(await page.evaluate(() => performance.now()))} ms`);
  }));
