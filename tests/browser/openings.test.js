// The page leads through each opening rule.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard } from "./board.js";

test("two people play Soosyrv-8, with a swap and two fifth moves", async (t) => {
  const { tab } = await openBoard(t);
  await tab.newGame({ opponent: "person", opening: "soosyrv-8" });
  await tab.click("a1");
  await tab.sees("#notice p", "on the centre");
  await tab.play("h8 h9 h10");
  await tab.press("Swap to black");
  await tab.sees("#prompt", "Player 1: lay a white stone");
  await tab.play("h7");
  await tab.press("2");
  await tab.press("Stay black");
  await tab.sees("#prompt", "offer fifth move 1 of 2");
  await tab.click("g8 i8");
  await tab.sees("#notice p", "mirror image");
  await tab.click("g9");
  await tab.sees("#prompt", "Player 1: keep one");
  assert.equal(await tab.points(".offer"), "g8 g9");
  await tab.play("g9");
  await tab.sees("#prompt", "White to move");
  assert.equal(await tab.points(".stone.black"), "g9 h10 h8");
  assert.match(await tab.save(), /PB\[Player 2\]PW\[Player 1\]/);
});

test("Taraguchi-10 by the road of ten offers, with a hint on which to keep", async (t) => {
  const { tab, page } = await openBoard(t);
  await tab.newGame({ opponent: "person", opening: "taraguchi-10" });
  for (const [point, choice] of [
    ["h8", "white"],
    ["h9", "black"],
    ["j10", "white"],
  ]) {
    await tab.play(point);
    await tab.press(`Stay ${choice}`);
    await tab.sees("#prompt", "lay a");
  }
  await tab.play("g9");
  await tab.press("Offer ten fifth moves");
  await tab.sees("#prompt", "1 of 10");
  await tab.click("a1 b1 c1 d1 e1 f1 g1 h1 i1 j1");
  await tab.sees("#prompt", "keep one");
  await page.keyboard.press("h");
  await tab.sees("#prompt", /suggests: [a-j]1\./);
});

test("the computer lays a swap2 opening, and plays the colour that is left to it", async (t) => {
  const { tab } = await openBoard(t);
  await tab.newGame({ opponent: "1", opening: "swap2", side: "white" });
  await tab.sees("#prompt", "Choose your colour");
  await tab.counts(".stone", 3);
  await tab.press("Swap to black");
  await tab.sees("#prompt", "Your move");
  await tab.counts(".stone.white", 2);
  await tab.sees(".player:first-child", "You");
});
