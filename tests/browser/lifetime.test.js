// Reloads, restarts, second tabs and small windows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Tab, openBoard, startServer } from "./board.js";

test("a reload, a restart on the same port or another, and a new game all lose nothing", async (t) => {
  const { tab, page, profile, server, store } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  await tab.play("h8 i9");
  await page.reload();
  await tab.isAt("i9");

  await server.kill();
  await page.waitForSelector("#gone");
  const again = await startServer(t, store, "--port", server.address.port);
  await page.waitForSelector("#gone", { state: "hidden" });
  await tab.play("j8");
  await page.close();
  await again.kill();

  const moved = await Tab.open(profile, (await startServer(t, store)).address.href);
  await moved.isAt("j8");
  await moved.newGame({ opponent: "person" });
  await moved.counts(".stone", 0);
  await moved.press("Open");
  await moved.page.click("#recent button:has-text('3 moves')");
  await moved.sees("#prompt", "White to move");
});

test("two tabs do not disturb each other", async (t) => {
  const { tab, page, profile } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  await tab.play("h8");
  const other = await Tab.open(profile, page.url());
  await other.play("a1");
  await tab.play("o15");
  for (const one of [tab, other]) await one.page.reload();
  await tab.isAt("o15");
  await other.isAt("a1");
  assert.deepEqual([await tab.points(".stone"), await other.points(".stone")], ["h8 o15", "a1 h8"]);
});

test("the page fits wide and narrow windows, and fetches nothing from elsewhere", async (t) => {
  const { page, server } = await openBoard(t, "h8 i9");
  const overflow = () =>
    page.evaluate(() => {
      const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
      return { across: scrollWidth > clientWidth, down: scrollHeight > clientHeight };
    });
  assert.deepEqual(await overflow(), { across: false, down: false });
  await page.setViewportSize({ width: 360, height: 640 });
  assert.equal((await overflow()).across, false);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(new Set(fetched.map((name) => new URL(name).host)), new Set([server.address.host]));
});
