// Games against the computer and between two people.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard } from "./board.js";

test("a game against the computer, with a hint, an undo and a resignation", async (t) => {
  const { tab } = await openBoard(t);
  await tab.newGame({ opponent: "1", size: "9", side: "white" });
  await tab.sees("#prompt", /Your move.*played/s);
  await tab.click("a1");
  await tab.counts(".stone", 3);
  await tab.sees("#prompt", "Your move");
  await tab.press("Hint");
  await tab.counts(".mark.best", 1);
  await tab.sees("#prompt", `suggests: ${await tab.points(".mark.best")}`);
  await tab.press("Undo");
  await tab.counts(".stone", 1);
  await tab.press("Resign");
  await tab.sees("#prompt", "Sente level 1 wins");
  assert.match(await tab.save(), /SZ\[9\].*PB\[Sente level 1\]PW\[You\]RE\[B\+.*\n;B\[..\]\)/);
});

test("two people play renju past a forbidden point to a winning line", async (t) => {
  const { tab } = await openBoard(t);
  await tab.newGame({ opponent: "person", rule: "renju" });
  await tab.play("f8 a1 g8 a2 h6 a3 h7 a4");
  assert.equal(await tab.points(".forbidden"), "h8");
  await tab.click("h8");
  await tab.sees("#notice p", "h8 is forbidden (double three)");
  await tab.play("o15 a5");
  await tab.sees("#prompt", "White wins");
  assert.equal(await tab.points(".wins"), "a1 a2 a3 a4 a5");
  assert.equal(await tab.points(".last"), "a5");
});

test("a click shows its stone before the server has answered", async (t) => {
  const { tab, page } = await openBoard(t);
  const stones = await page.evaluate(
    ({ x, y }) => {
      document.getElementById("board")?.dispatchEvent(new MouseEvent("click", { clientX: x, clientY: y }));
      return document.querySelectorAll(".stone.black").length;
    },
    await tab.locate("h8"),
  );
  assert.equal(stones, 1);
});

test("a click counts although the board is redrawn while the button is down", async (t) => {
  const { tab, page } = await openBoard(t, "h8");
  await page.keyboard.press("a");
  await tab.counts(".line", 0);
  const { x, y } = await tab.locate("a1");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.keyboard.press("a");
  await tab.counts(".mark.best", 1);
  await page.mouse.up();
  await tab.isAt("a1");
});

test("a game can be played from the keyboard alone", async (t) => {
  const { tab, page } = await openBoard(t);
  await page.keyboard.press("n");
  await page.selectOption("#new-opponent", "person");
  await page.keyboard.press("Enter");
  await tab.sees("#prompt", "Black to move");
  await tab.counts("dialog[open]", 0);
  for (const key of ["b", "Enter", "ArrowUp", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await tab.isAt("i9");
  for (const key of ["Escape", "ArrowLeft"]) await page.keyboard.press(key);
  await tab.sees("#prompt", "Move 1 of 2");
  await page.keyboard.press("u");
  await tab.sees("#prompt", "White to move");
  assert.equal(await tab.points(".stone"), "h8");
});
