// Games in and out of the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard } from "./board.js";

const MARKUP = "<img src=x onerror=alert(1)>";

test("a file is opened and saved whole, and its names and comments stay text", async (t) => {
  const { tab, page } = await openBoard(t);
  const games = `(;GM[4]RU[renju]PB[${MARKUP}];B[hh](;W[hg]C[${MARKUP}]LB[aa:<b>])(;W[ig]))(;GM[4];B[aa])`;
  await tab.press("Open");
  await tab.choose(`${MARKUP}.sgf`, games);
  await tab.isAt("h9");
  for (const part of [".player", ".remark", "#file"]) await tab.sees(part, MARKUP);
  await tab.sees(".mark.label", "<b>");
  assert.equal(await page.locator("#app img").count(), 0);
  assert.ok((await tab.save()).includes(`(;W[hg]C[${MARKUP}]LB[aa:<b>])\n(;W[ig])`));
  await tab.turnTo(2);
  await tab.isAt("a15");
});

test("a binary file is dropped, and a damaged one is refused with the reason", async (t) => {
  const { tab, page } = await openBoard(t);
  const drop = async (/** @type {string} */ name, /** @type {number[]} */ bytes) => {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes },
    );
    await page.dispatchEvent("#board", "drop", { dataTransfer });
  };
  await drop("study.lib", [
    255,
    ...Buffer.from("RenLib"),
    255,
    3,
    0,
    ...Array(10).fill(255),
    0x78,
    0,
    0x68,
    0x40,
  ]);
  await tab.isAt("h9");
  await drop("cut.sgf", [...Buffer.from("(;GM[4];B[hh];W[h")]);
  await tab.sees("#open-dialog [role=alert]", /cut\.sgf: .*line 1/);
  assert.equal(await tab.points(".stone"), "h8 h9");
});

test("moves are pasted and copied with rows from the bottom, or from the top", async (t) => {
  const { tab, page, profile } = await openBoard(t);
  await profile.grantPermissions(["clipboard-read", "clipboard-write"]);
  await tab.paste("1. h8 i9 2. c3");
  await tab.isAt("c3");
  assert.match(await tab.save(), /;B\[hh\];W\[ig\];B\[cm\]/);
  await tab.press("Settings");
  await page.check("[name=rows][value=top]");
  await tab.press("Done");
  await tab.isAt("c13");
  await tab.press("Copy");
  await tab.sees("#notice p", "Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "h8i7c13");
});

test("a file of several games is one document, and its illegal game is passed over", async (t) => {
  const { tab, page, restart } = await openBoard(t);
  await tab.paste("(;B[aa])(;B[bb];W[bb])(;B[cc])");
  await tab.isAt("a15");
  await page.fill("#comment", "first");
  await tab.turnTo(2);
  await tab.sees("#prompt", "game 2: move 2");
  assert.deepEqual([await page.inputValue("#file-game"), await tab.points(".stone")], ["3", "c13"]);
  await tab.turnTo(9);
  await tab.sees("#notice p", "numbered 1 to 3");
  await page.waitForFunction(() => document.querySelector("input")?.value === "3");

  await restart();
  await tab.turnTo(1);
  await tab.sees(".remark", "first");
  assert.match(await tab.save("Save all"), /;B\[aa\]C\[first\].*;W\[bb\].*;B\[cc\]/s);
});

test("the options of Open hold for one file", async (t) => {
  const { tab, page } = await openBoard(t);
  await tab.press("Open");
  await page.click("#open-options summary");
  await page.selectOption("#open-rule", "renju");
  await page.fill("#open-size", "19");
  await page.fill("#open-encoding", "gbk");
  await tab.choose("gbk.sgf", Buffer.from("(;PB[\xba\xda];B[hh])", "latin1"));
  await tab.sees("#players", /黑.*renju 19×19/);
  await tab.counts("dialog[open]", 0);
  await tab.press("Open");
  await tab.choose("plain.sgf", "(;PB[白];B[hh])");
  await tab.sees("#players", /白.*freestyle 15×15/);
});
