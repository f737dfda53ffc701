// The book beside the position.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Tab, openBoard, startServer } from "./board.js";
import { SENTE, newProfile, scratchFolder } from "./browser.js";

const MARKUP = "<img src=x onerror=alert(1)>";
/** The second is a mirror image of the first for three moves. */
const GAMES = `(;GM[4]SZ[15]RU[renju]PB[Ando]PW[${MARKUP}]EV[Cup]DT[2015]RE[B+R];B[hh];W[hg];B[ig];W[gi];B[ii])
  (;GM[4]SZ[15]RU[renju]PB[Oll]PW[Ando]EV[Open]DT[2020]RE[W+R];B[hh];W[hg];B[gg];W[ff])
  (;GM[4]SZ[15]RU[renju]PB[Cao]PW[Oll]EV[Open]DT[2021]RE[0];B[hh];W[hg];B[hf])`;

test("games that are added are counted, filtered and opened, with a way back", async (t) => {
  const { tab, page } = await openBoard(t, "--rule", "renju", "h8 h9");
  await page.uncheck("#analyse");
  await tab.press("Add…");
  await tab.choose("club.sgf", `${GAMES}(;GM[4]SZ[15]RU[renju]PB[X];B[hh];W[hh])`);
  await tab.sees("#book-work", /club.sgf: 3 new games.*renju 15x15.*Left out 1 game/);
  await tab.counts(".book-game", 3);
  await tab.sees(".book-game", MARKUP);
  await tab.counts("#explorer img", 0);

  const kagetsu = page.locator("#book-moves button", { hasText: "Kagetsu (D4)" });
  assert.equal(
    await kagetsu.getByRole("img").last().getAttribute("title"),
    "Black won 1, drawn 0, white won 1",
  );
  await kagetsu.click();
  await tab.sees("#opening", "Kagetsu (D4)");
  await tab.counts(".book-game", 2);
  await tab.press("Filter");
  await page.fill("[name=player]", "ando");
  await page.fill("[name=since]", "2016");
  await tab.counts(".book-game", 1);

  await page.click(".book-game");
  await tab.sees("#players", "Oll");
  await tab.isAt("g9");
  await page.click("#way-back");
  await tab.sees("#players", "Black");
  await tab.counts("#tree .move", 4);
});

test("analysis and a note are there after a restart", async (t) => {
  const { tab, page, profile, server, store } = await openBoard(t, "h8 i9 g7");
  await tab.sees("#book-moves", "%");
  await tab.press("Book note");
  await page.fill("#book-comment-text", MARKUP);
  await tab.press("Keep");
  await tab.sees("#book-text", MARKUP);
  await page.uncheck("#analyse");
  await tab.counts(".line", 0);
  await page.close();
  await server.kill();

  const again = await Tab.open(profile, (await startServer(t, store, "h8 g9 i7")).address.href);
  await again.sees("#book-text", MARKUP);
  await again.sees("#book-moves", "%");
});

test("fifth moves are ranked in the background", async (t) => {
  const { tab, page } = await openBoard(t, "--rule", "renju", "h8 h9 j10 i9");
  await page.uncheck("#analyse");
  await tab.press("Rank them");
  await tab.sees("#book-work", /Growing after 4. i9 \d+ search/);
  await tab.sees("#fifths", /Playable fifth moves.*\d+ ranked/);
  await tab.press("Stop");
  await page.waitForSelector("#grow:enabled");
});

test("a win from somebody's database is shown as theirs", async (t) => {
  const [book, database] = ["their.book", "their.db"].map((name) => join(scratchFolder(), name));
  const three = "h8 a1 i8 a3 j8 a5";
  execFileSync(SENTE, ["book", "grow", book, three, "--nodes", "2000", "--threads", "1"]);
  execFileSync(SENTE, ["book", "export", book, "--out", database]);

  const store = scratchFolder();
  writeFileSync(join(store, "settings.json"), JSON.stringify({ version: 2, analyse: false }));
  const tab = await Tab.open(await newProfile(t), (await startServer(t, store, three)).address.href);
  await tab.press("Add…");
  await tab.choose("their.db", readFileSync(database));
  await tab.sees("#book-moves", "their.db says win in 3");
  await tab.counts("#book-moves .chance", 0);
});

test("a file that is no book is named and left alone, and the board goes on", async (t) => {
  const book = join(scratchFolder(), "letter.txt");
  writeFileSync(book, "Dear all, this is no book.");
  const { tab } = await openBoard(t, "--book", book, "g7");
  await tab.sees("#book-fault", /letter.txt: it is not a Sente book/);
  await tab.play("h8 i9");
  await tab.counts(".mark.best", 1);
  assert.equal(readFileSync(book, "utf8"), "Dear all, this is no book.");
});
