// Reloads, restarts and second tabs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Tab, openBoard, startServer } from "./board.js";
import { SITE } from "./site.js";

test("a reload, a restart on the same port or another, and a new game all lose nothing", async (t) => {
  const { tab, page, profile, server, store, restart } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  await tab.play("h8 i9");
  await page.reload();
  await tab.isAt("i9");

  await restart();
  await tab.isAt("i9");
  await tab.play("j8");
  await page.close();
  if (!SITE) await server.kill();

  const moved = await Tab.open(profile, (SITE ? server : await startServer(t, store)).address.href);
  await moved.isAt("j8");
  await moved.newGame({ opponent: "person" });
  await moved.counts(".stone", 0);
  await moved.press("Open");
  await moved.page.click("#recent button:has-text('3 moves')");
  await moved.sees("#prompt", "White to move");
});

test("two tabs do not disturb each other", async (t) => {
  const { tab, page, profile, server } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  await tab.play("h8");
  const other = await Tab.open(profile, SITE ? server.address.href : page.url());
  await other.sees("#copied:visible", "this is a copy");
  assert.ok(await page.isHidden("#copied"));
  await page.keyboard.press("#");
  await tab.sees(".stone", "1");
  await other.press("Settings");
  await other.page.check("[name=theme][value=dark]");
  await other.press("Done");
  await other.play("a1");
  await tab.play("o15");
  for (const one of [tab, other]) await one.page.reload();
  await tab.isAt("o15");
  await other.isAt("a1");
  assert.deepEqual([await tab.points(".stone"), await other.points(".stone")], ["h8 o15", "a1 h8"]);
  await tab.sees("[data-theme=dark] .stone", "1");
});
