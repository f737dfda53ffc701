// The page that `sente review --html` writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SENTE, newProfile, scratchFolder } from "./browser.js";

test("the review page stands alone, steps through the game and shows names as text", async (t) => {
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, "game.sgf"),
    "(;PB[</script><img src=x>];B[ca];W[hh];B[da];W[ii];B[ea];W[ji];B[oa])",
  );
  execFileSync(SENTE, ["review", "game.sgf", "--nodes", "2000", "--html"], { cwd });
  const page = await (await newProfile(t)).newPage();
  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => request.url().startsWith("data:") || fetched.push(request.url()));
  const address = pathToFileURL(join(cwd, "game.review.html")).href;
  await page.goto(address);

  assert.match(await page.innerText("h1"), /<\/script><img src=x>/);
  assert.equal(await page.locator(".stone").count(), 7);
  await page.keyboard.press("ArrowLeft");
  assert.match(await page.innerText("#status"), /^6\. White j7.*blunder/);
  await page.keyboard.press("ArrowLeft");
  assert.match((await page.getAttribute(".mark.better", "data-point")) ?? "", /^[bf]15$/);
  await page.click("#graph", { position: { x: 2, y: 20 } });
  assert.equal(await page.locator(".stone").count(), 0);
  assert.deepEqual(fetched, [address]);
});
