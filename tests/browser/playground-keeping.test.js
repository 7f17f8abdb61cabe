// What the playground keeps, shares and opens.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import {
  URL,
  change,
  control,
  figures,
  fragment,
  openTab,
  pick,
  play,
  ruleFile,
  settled,
} from "./playground-support.js";
import { ODD_NAMES } from "./support.js";

const own = (page) =>
  page
    .locator('optgroup[label="Your rules"] option')
    .evaluateAll((all) => all.map((it) => it.value));

async function link(page) {
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("dialog").waitFor();
  const address = await page.getByLabel("The link").inputValue();
  await page.keyboard.press("Escape");
  return address;
}

test("a reload keeps the rules, even broken ones, with the tab and the roll", () =>
  play(async (page) => {
    await change(page, "straight", "2000");
    await (await openTab(page, "Try a roll")).getByLabel("Type a roll").fill("123456");
    await page.reload();
    await page.getByText("1 2 3 4 5 6 scores 2000.").waitFor();
    await (await openTab(page, "Rule file")).getByRole("textbox").pressSequentially("[oops");
    await page.reload();
    await settled(page);
    assert.match(await ruleFile(page), /\[oops[^]*straight = 2000|straight = 2000[^]*\[oops/);
  }));

test("a link carries the rules, and opens beside unsaved work", async () => {
  let address;
  await play(async (page) => {
    await pick(page, "zilch");
    assert.equal(await link(page), `${URL}#preset=zilch`);
    await change(page, "straight", "1750");
    address = await link(page);
  });
  await play(async (page) => {
    await change(page, "straight", "3000");
    const [mine] = await own(page);
    await page.goto(address);
    await page.getByText("Your earlier rules are kept").waitFor();
    assert.equal(await control(page, "straight").inputValue(), "1750");
    await page.getByRole("button", { name: "straight was 1500" }).waitFor();

    // Neither a reload nor the same link again undoes a change to its rules.
    await change(page, "three pairs", "900");
    await page.reload();
    await settled(page);
    assert.equal(await control(page, "three pairs").inputValue(), "900");
    const second = await page.context().newPage();
    await second.goto(address);
    await settled(second);
    assert.equal((await own(second)).length, 3);
    await pick(second, mine);
    assert.equal(await control(second, "straight").inputValue(), "3000");
  });
});

// Farkle with 2,350 for a straight, as the first playground linked to it and stored it. The file
// stands for what visitors have, so it is never written again.
const FORMAT_1 = JSON.parse(fs.readFileSync(new globalThis.URL("format-1.json", import.meta.url)));
const STORED_TEXT = JSON.parse(Object.values(FORMAT_1.localStorage)[0]).text;

test("a link of format 1 opens whole", () =>
  play(
    async (page) => {
      assert.equal(await control(page, "straight").inputValue(), "2350");
      assert.equal(await ruleFile(page), STORED_TEXT);
    },
    { hash: FORMAT_1.link },
  ));

test("stored rules of format 1 open whole", () =>
  play(async (page) => {
    await page.evaluate((stored) => {
      globalThis.sessionStorage.clear();
      Object.assign(globalThis.localStorage, stored);
    }, FORMAT_1.localStorage);
    await page.reload();
    await settled(page);
    assert.equal(await control(page, "straight").inputValue(), "2350");
    assert.equal(await ruleFile(page), STORED_TEXT);
  }));

test("two tabs on the same rules follow each other, and a deletion can be taken back", () =>
  play(async (page) => {
    await change(page, "straight", "2000");
    const second = await page.context().newPage();
    await second.goto(URL);
    await settled(second);
    await change(second, "three pairs", "750");
    await page.getByRole("button", { name: "three pairs was 1500" }).waitFor();
    await page.getByRole("button", { name: "Delete" }).click();
    assert.deepEqual(await own(page), []);
    await page.getByRole("button", { name: "Put it back" }).click();
    assert.match(await ruleFile(page), /straight = 2000\nthree_pairs = 750/);
  }));

test("whatever a link holds stays text", () =>
  play(
    async (page) => {
      await change(page, "שלום", "1");
      for (const tab of await page.getByRole("tab").all()) await tab.click();
      const roll = await openTab(page, "Try a roll");
      await roll.getByLabel("Type a roll").fill("3 3 4");
      await roll.getByText("</template><i>pair").first().waitFor();
      assert.equal(
        await page.locator("main :is(script, img:not(.cm-widgetBuffer), u, template)").count(),
        0,
      );
      assert.match(await page.locator("#picker").textContent(), /<script>alert\(1\)/);
      await page.goto(
        `${URL}${fragment('dice = 1\n"<img src=x onerror=alert(3)>" = 1')}&preset=<b>`,
      );
      await page.getByRole("alert").getByText("<img src=x").waitFor();
    },
    { hash: fragment(fs.readFileSync(ODD_NAMES)) },
  ));

test("a link that is cut short, unknown or enormous says so, and changes nothing", () =>
  play(async (page) => {
    const before = await figures(page);
    for (const hash of [
      fragment(fs.readFileSync(ODD_NAMES)).slice(0, -3),
      "#rules=%",
      "#preset=chess",
      fragment("#".repeat(5e7)),
    ]) {
      await page.goto(URL + hash);
      await page.locator("#notice", { hasText: "This link" }).getByRole("button").click();
      assert.deepEqual(await figures(page), before);
    }
  }));

test("a link opens with the punctuation of a sentence after it", () =>
  play(async (page) => {
    for (const [place, after] of [".", ").", ",", "%E2%80%9D", "…", ">"].entries()) {
      await page.goto(`${URL}#preset=pig${after}`);
      await page.waitForFunction(() => document.querySelector("#picker").value === "pig");
      const text = `dice = 1\ncombo = [{ name = "six", dice = "6", score = ${place + 1} }]`;
      await page.goto(URL + fragment(text) + after);
      assert.equal(await control(page, "six").inputValue(), String(place + 1), after);
    }
  }));

test("a file keeps its name: in the list, in results, in a link and when it is downloaded", () =>
  play(async (page) => {
    const buffer = Buffer.from(
      'dice = 1\ncombo = [{ name = "six", dice = "6", score = 6 }]\n[turn]',
    );
    const name = "Gran's <game>.toml";
    await page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer });
    await change(page, "six", "7");
    await page.getByRole("button", { name: "Share" }).click();
    await page.locator("#link[open]").waitFor();
    const link = await page.getByLabel("The link").inputValue();
    await page.reload();
    await settled(page);
    assert.match(
      await page.locator("#picker :checked").textContent(),
      /^Gran's <game>.toml \(six: 7/,
    );
    await page.getByRole("button", { name: "Delete" }).click();
    await page.goto(link);
    await page.locator("#findings").getByText("Gran's <game>").first().waitFor();
    const panel = await openTab(page, "Download");
    const saving = page.waitForEvent("download");
    await panel.getByRole("button", { name }).click();
    assert.match((await saving).suggestedFilename(), /^Gran's .game.\.toml$/);

    await change(page, "Dice in hand", "40");
    assert.equal(await page.locator(".command").innerText(), "hotdice analyze Gran-s-game-.toml");
    await page.goto(`${URL}#file=..%2Frun.exe&${fragment(buffer).slice(1)}`);
    await panel.getByRole("button", { name: "..run.exe.toml" }).waitFor();
  }));

test("a link with thousands of combinations is refused, and gets no controls", () =>
  play(
    async (page) => {
      assert.match(await page.locator("#controls").innerText(), /too many for controls/);
      assert.match(await page.getByRole("alert").innerText(), /Too many combinations: 20,000/);
    },
    {
      hash: fragment(
        `dice = 1\n${'[[combo]]\nname = "a"\ndice = "a"\nscore = 1\n'.repeat(20_000)}`,
      ),
    },
  ));

test("a file opens as the command reads it, and one that is no text is refused", () =>
  play(async (page) => {
    const text = 'dice = 1\r\n[[combo]]\r\nname = "dé"\r\ndice = "6"\r\nscore = 6\r\n';
    const open = (buffer) =>
      page.locator("#file").setInputFiles({ name: "mine.toml", mimeType: "text/plain", buffer });
    for (const buffer of [Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le")]) {
      await pick(page, "pig");
      await open(buffer);
      assert.equal(await control(page, "dé").inputValue(), "6");
    }
    await open(Buffer.from("PK\x03\x04"));
    await page.getByText("mine.toml cannot be opened. This is a workbook").waitFor();
  }));

test("a browser that stores nothing still works, and says so", () =>
  play(async (page) => {
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get });
    });
    await page.reload();
    await change(page, "straight", "2000");
    await page.getByText("will not store your rules").waitFor();
    await pick(page, "pig");
    await pick(page, (await own(page))[0]);
    assert.equal(await control(page, "straight").inputValue(), "2000");
  }, { init: undefined }));
