// Links, diagrams and other programs' files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { GAME, Tab, openBoard } from "./board.js";
import { SENTE, scratchFolder } from "./browser.js";

const MARKUP = "<img src=x onerror=alert(1)>";

test("a copied link has no secret, opens with its text as text, and loses no game", async (t) => {
  const { tab, page, profile, server } = await openBoard(
    t,
    `(;PB[${MARKUP}];B[hh](;W[hg]C[${MARKUP}])(;W[ig]))`,
  );
  await profile.grantPermissions(["clipboard-read", "clipboard-write"]);
  const links = [];
  for (const what of ["position", "game"]) {
    await tab.press("Share");
    await page.click(`#copy-${what}-link`);
    await tab.counts("dialog[open]", 0);
    links.push(await page.evaluate(() => navigator.clipboard.readText()));
  }
  const home = server.address.origin + server.address.pathname;
  assert.equal(links[0], `${home}#/h8h9?rule=freestyle&size=15x15`);
  assert.match(links[1].replace(home, ""), /^#game=[\w-]+$/);

  const saved = await tab.save();
  await tab.newGame({ opponent: "person" });
  await tab.play("a1");
  await tab.paste(links[1]);
  for (const part of [".player", ".remark"]) await tab.sees(part, MARKUP);
  assert.equal(await page.locator("#app img").count(), 0);
  assert.equal(await tab.save(), saved);
  await tab.press("Open");
  await page.click("#recent button:has-text('1 move')");
  await tab.isAt("a1");
});

test("gomocalc's links open from the address and from a paste, and Back returns to the game", async (t) => {
  const { tab, page, server } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  await tab.play("a1");
  await page.goto(`${server.address.href}#/h8i9`);
  await tab.isAt("i9");
  await page.goBack();
  await tab.sees("#prompt", "White to move");
  await tab.paste("https://www.gomocalc.com/#/h8h9c3");
  await tab.isAt("c3");
});

test("a bad or huge link is refused with the reason, and the last game shows instead", async (t) => {
  const { page, profile, server } = await openBoard(t, "h8 i9");
  await page.close();
  const tab = await Tab.open(profile, `${server.address.href}#game=eJzT`);
  await tab.sees("#notice p", "the link: it is damaged or cut short");
  await tab.isAt("i9");
  for (const [fragment, fault] of [
    [`/${MARKUP}`, "neither a game nor moves"],
    ["/h8h8", "occupied"],
    [`/${"h8".repeat(50_000)}`, "over the limit"],
  ]) {
    await tab.page.evaluate((hash) => void (location.hash = hash), fragment);
    await tab.sees("#notice p", fault);
  }
  assert.equal(await tab.points(".stone"), "h8 i9");
});

test("the diagram and the other formats are saved as `sente convert` writes them", async (t) => {
  const { tab, page } = await openBoard(t, GAME);
  const folder = scratchFolder();
  for (const [button, name] of [
    ["SVG", "A-B.svg"],
    ["Piskvork", "A-B.psq"],
    ["Yixin-Board", "A-B.sav"],
    ["Text", "A-B.txt"],
    ["RenLib", "A-B.lib"],
  ]) {
    await tab.press("Share");
    execFileSync(SENTE, ["convert", GAME, name], { cwd: folder, env: { ...process.env, SENTE_ROWS: "" } });
    assert.deepEqual(await tab.download(button), { name, bytes: readFileSync(join(folder, name)) });
    if (button === "SVG") await tab.press("Close");
    await tab.counts("dialog[open]", 0);
  }
  await tab.sees("#notice p", "A-B.lib lacks");

  await tab.press("Share");
  const { name, bytes } = await tab.download("PNG");
  // The two pixels lie beside the numbers of the black h8 and the white i9.
  const brightness = await page.evaluate(
    async (content) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(content)]));
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      canvas?.drawImage(picture, 0, 0);
      const red = (/** @type {number[]} */ [x, y]) => canvas?.getImageData(2 * x, 2 * y, 1, 1).data[0];
      return [picture.width, red([340, 326]), red([380, 286])];
    },
    [...bytes],
  );
  assert.deepEqual([name, ...brightness], ["A-B.png", 1304, 0x16, 0xff]);
});
