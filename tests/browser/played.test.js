// What a player did is neither changed nor lost, nor done twice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GAME, openBoard } from "./board.js";

test("a trial after a game is a variation, and the result follows the game through a promotion", async (t) => {
  const { tab } = await openBoard(t);
  await tab.paste(GAME);
  await tab.isAt("g9");
  await tab.play("a1");
  await tab.sees(".branch", "a1");
  const saved = await tab.save();
  assert.match(saved, /RE\[B\+R\].*;W\[hg\]\(;B\[gg\]\)\n\(;B\[gg\];W\[ao\]\)/s);
  await tab.press("Promote");
  await tab.sees(".remark", "the game ended here");
  assert.doesNotMatch(await tab.save(), /RE\[/);
  await tab.page.click("#back");
  await tab.isAt("g9");
  await tab.press("Promote");
  await tab.sees("#prompt", "Black wins");
  assert.equal(await tab.save(), saved);
});

test("every edit is undone and redone, also after a reload and from the recent games", async (t) => {
  const { tab, page } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  await tab.play("h8 i9 j8");
  await tab.press("Undo");
  await tab.isAt("i9");
  await tab.press("Redo");
  await tab.isAt("j8");
  await tab.press("Study");
  await tab.press("Set up");
  await tab.press("Clear the board");
  await tab.counts(".stone", 0);
  await page.keyboard.press("Control+z");
  await tab.counts(".stone", 3);
  await tab.press("Cancel");
  await page.click("#tree .move:has-text('h8')");
  await tab.isAt("h8");
  await tab.press("Delete");
  await tab.counts("#tree .move", 1);
  await tab.newGame({ opponent: "person" });
  await tab.press("Open");
  await page.click("#recent button:has-text('undo')");
  await tab.counts("dialog[open]", 0);
  await page.reload();
  await tab.counts("#tree .move", 1);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await tab.counts("#tree .move", 2);
  for (let step = 0; step < 2; step++) await page.keyboard.press("Control+Shift+Z");
  await tab.counts("#tree .move", 4);
});

test("a double click acts once, whether or not the server has answered its first half", async (t) => {
  const { tab, page } = await openBoard(t);
  /**
   * @param {{ x: number, y: number }} place
   * @param {string} answer The prompt that follows the first click.
   */
  async function slowDoubleClick({ x, y }, answer) {
    await page.mouse.click(x, y);
    await tab.sees("#prompt", answer);
    // It is the count of clicks that makes the second one, however long a busy machine takes.
    await page.evaluate(
      ([clientX, clientY]) => {
        const second = new MouseEvent("click", { clientX, clientY, detail: 2, bubbles: true });
        document.elementFromPoint(clientX, clientY)?.dispatchEvent(second);
      },
      [x, y],
    );
  }
  await tab.newGame({ opponent: "person", opening: "soosyrv-8" });
  await tab.play("h8 h9 h10");
  await tab.press("Stay white");
  await tab.sees("#prompt", "lay a white");
  await tab.play("h7");
  await page.getByRole("button", { name: "1", exact: true }).dblclick();
  await tab.press("Stay black");
  await tab.sees("#prompt", "offer fifth move 1 of 1");
  await slowDoubleClick(await tab.locate("g9"), "keep one");
  assert.match(await tab.save(), /;W\[hi\]MA\[gg\]\)/);

  await tab.newGame({ opponent: "person", opening: "", rule: "freestyle" });
  await tab.play("h8 i9 j8");
  await page.dblclick("#play-pass");
  await tab.sees("#prompt", "White passed");
  await page.$eval("#take-back", (/** @type {HTMLElement} */ button) => (button.click(), button.click()));
  await tab.sees("#prompt", "White to move");
  await tab.press("Study");
  await page.dblclick("#delete");
  assert.match(await tab.save(), /\n;B\[hh\];W\[ig\]\)/);
});
