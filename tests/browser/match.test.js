// The page that `sente report --html` writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, SENTE, newProfile, scratchFolder } from "./browser.js";

test("the match page stands alone, and shows the table, the Elo and each game with both scores", async (t) => {
  const cwd = scratchFolder();
  copyFileSync(new URL("../tools/mock-engine.sh", import.meta.url), join(cwd, "bot.sh"));
  const columns = [..."bcdefghijklmn"];
  writeFileSync(join(cwd, "openings"), columns.flatMap((a) => columns.map((b) => `${a}7${b}9`)).join("\n"));
  const engines = ["sh bot.sh say 'eval 700 depth 3'", "sh bot.sh say 'eval -M8'"];
  const flags = "--games 250 --openings openings --adjudicate-win 500,2 --tolerance-ms 60000 --out out";
  execFileSync(SENTE, ["match", ...engines, "--name", "1:</script><img src=x>", ...flags.split(" ")], {
    cwd,
  });
  execFileSync(SENTE, ["report", "out", "--html"], { cwd, stdio: "ignore" });
  const page = await (await newProfile(t)).newPage();
  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => request.url().startsWith("data:") || fetched.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, "out/match.html")).href);

  assert.equal(await page.innerText("h1"), "</script><img src=x> against bot");
  assert.match(await page.innerText("#pairings"), /by adjudication \d+ wins, 0 losses/);
  assert.equal(await page.locator("#elo .band").count(), 1);
  assert.equal(await page.innerText("#range"), "1 to 100 of 250");

  await page.fill("#number", "242");
  await page.press("#number", "Enter");
  assert.equal(await page.textContent("#game-title"), "Game 242");
  assert.equal(await page.locator(".stone").count(), 6);
  assert.equal(await page.locator("#graph .curve").count(), 2);
  assert.match(await page.innerText("#status"), /^6\. d15: score \+700, depth 3/);
  await page.click("#back");
  assert.match(await page.innerText("#status"), /^5\. c15: score -M8/);
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.textContent("#game-title"), "Game 243");

  const cutOff = () =>
    page.$$eval("#list td, #tables, .scroller", (all) =>
      all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.id || one.textContent),
    );
  assert.deepEqual(await cutOff(), []);
  await page.setViewportSize(PHONE.viewport);
  assert.deepEqual(await cutOff(), []);

  await page.selectOption("#engine", "bot");
  await page.selectOption("#kind", "Won");
  assert.equal(await page.innerText("#range"), "No such games");
  assert.equal(fetched.length, 1);
});

test("the list of games tells two builds of one engine apart", async (t) => {
  const cwd = scratchFolder();
  copyFileSync(new URL("../tools/mock-engine.sh", import.meta.url), join(cwd, "bot.sh"));
  const flags =
    "--name 1:pbrain-sente-old --name 2:pbrain-sente-new --games 2 --tolerance-ms 60000 --out out";
  execFileSync(SENTE, ["match", "sh bot.sh sound", "sh bot.sh sound", ...flags.split(" ")], {
    cwd,
    stdio: "ignore",
  });
  execFileSync(SENTE, ["report", "out", "--html"], { cwd, stdio: "ignore" });
  const page = await (await newProfile(t)).newPage();
  await page.goto(pathToFileURL(join(cwd, "out/match.html")).href);
  assert.deepEqual((await page.locator("#list .current .name").allInnerTexts()).sort(), ["…new", "…old"]);
});
