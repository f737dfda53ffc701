// Analysis, variations, set-up positions, the review and the solver.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard } from "./board.js";

test("the best moves stand on the board, and pointing at one shows its line", async (t) => {
  const { tab, page } = await openBoard(t, "h8 a1 i8 a3 j8 a5");
  await tab.sees(".mark.best", "W3");
  await tab.sees(".line", "win in 3");
  await page.hover(".line");
  await tab.sees(".stone.black.last", "1");
  await page.mouse.move(0, 0);
  await page.keyboard.press("1");
  await tab.sees("#tree [aria-current]", /^7[gk]8$/);
  await page.keyboard.press("a");
  await tab.counts(".line, .mark.best", 0);
});

test("a variation is tried, commented, left, promoted, deleted and brought back", async (t) => {
  const { tab, page } = await openBoard(t, "h8 i9 j8");
  await page.keyboard.press("a");
  await page.keyboard.press("ArrowLeft");
  await tab.isAt("i9");
  await tab.play("g9 f10");
  await page.locator("#comment").pressSequentially("slow] a");
  await tab.sees(".branch .remark", "slow] a");
  await tab.press("Main line");
  await tab.isAt("i9");
  await page.keyboard.press("ArrowRight");
  await tab.isAt("j8");
  await page.keyboard.press("ArrowDown");
  await tab.isAt("g9");
  await tab.press("Promote");
  await tab.sees(".branch", "j8");
  await tab.press("Delete");
  await tab.counts(".branch", 0);
  await page.keyboard.press("z");
  await tab.isAt("g9");
  assert.match(await tab.save(), /;B\[hh\];W\[ig\]\(;B\[gg\];W\[ff\]C\[slow\\\] a\]\)\n\(;B\[jh\]XP\[\]\)/);
});

test("a position is set up, solved, and defended against the proof", async (t) => {
  const { tab, page } = await openBoard(t, "h8");
  await tab.press("Set up");
  await tab.press("Clear the board");
  await tab.counts(".stone", 0);
  await page.check("[name=brush][value=white]");
  await tab.click("f8 g8 h6 h7");
  await page.check("[name=turn][value=white]");
  await tab.press("Done");
  await tab.press("Solve");
  await tab.sees("#prompt", "White wins by force");
  await tab.press("Defend as black");
  await tab.sees("#prompt", "Your move");
  // The new session has to find the proof again.
  await page.reload();
  for (const point of ["a1", "a3", "a5", "a7", "a9", "a11"]) {
    await tab.sees("#prompt", /Your move|The proof wins/);
    if (await page.isVisible(".wins")) break;
    await tab.click(point);
    await tab.sees("#tree", point);
  }
  await tab.sees("#prompt", "The proof wins");
  assert.match(await tab.save(), /AW(\[..\]){4}PL\[W\]/);
});

// The missed five loses at once, so the verdict is the same however deep the review gets.
test("a review marks the mistake on a graph that can be clicked", async (t) => {
  const { tab, page } = await openBoard(t, "h8 g8 i8 a1 j8 a2 o15 a3 k8 a4 o1 a5");
  await tab.press("Review");
  await tab.sees("#summary", "Mistakes");
  await page.click("#tree .move.bad:has-text('o1?')");
  await tab.sees("#verdict", /o1 .* is a missed win\. Better was l8/);
  await tab.sees(".branch", "l8");
  await tab.sees(".remark", " · missed win");
  assert.doesNotMatch(await tab.points(".better"), /l8/);
  await page.keyboard.press("ArrowLeft");
  await tab.sees("#verdict", "For black, ✓ l8 is better than o1.");
  assert.equal(await tab.points(".better"), "l8");
  assert.ok((await page.locator("#graph .mistake").count()) > 0);
  await page.click("#graph", { position: { x: 2, y: 20 } });
  await tab.counts(".stone", 0);
});

// In free play, white's stones in the corners would be blunders.
test("a review of a saved swap2 game blames none of the opening's stones", async (t) => {
  const { tab } = await openBoard(t);
  await tab.newGame({ opponent: "person", opening: "swap2" });
  await tab.play("h8 a1 i8");
  await tab.press("Lay two more");
  await tab.sees("#prompt", "lay a white");
  await tab.play("o1 j8");
  const saved = await tab.save();
  await tab.newGame({ opponent: "person" });
  await tab.paste(saved);
  await tab.isAt("j8");
  await tab.press("Review");
  await tab.sees("#summary", "Mistakes: black 0, white 0");
});
