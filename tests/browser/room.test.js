// Small windows, fingers and hidden tabs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GAME, openBoard, openBoardOn } from "./board.js";
import { PHONE } from "./browser.js";

/** @import { TestContext } from "node:test" */
/** @import { Tab } from "./board.js" */

/**
 * @param {TestContext} t
 * @param {string[]} flags
 */
async function openOnPhone(t, ...flags) {
  return (await openBoardOn(t, PHONE, ...flags)).tab;
}

/**
 * The button's box, once it is known to be wholly in the window.
 * @param {Tab} tab
 * @param {string} selector
 */
async function inSight({ page }, selector) {
  const [box, window] = [await page.locator(selector).boundingBox(), page.viewportSize()];
  assert.ok(box && window && box.y >= 0 && box.y + box.height <= window.height, selector);
  return box;
}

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

test("ten best moves and a review leave the footer in sight", async (t) => {
  const { tab, page } = await openBoard(t, "(;RE[B+R];B[hh];W[jg])(;B[hh])");
  await tab.press("Settings");
  await page.fill("#line-count", "10");
  await tab.press("Done");
  await tab.counts(".line", 10);
  await tab.press("Review");
  await tab.sees("#summary", "Mistakes");
  await tab.counts(".line:not(.empty)", 10);
  for (const button of ["#back", "#delete"]) await inSight(tab, button);
});

test("a hidden tab stops its analysis", async (t) => {
  const { tab, page } = await openBoard(t, GAME);
  for (const hidden of [false, true, false]) {
    await page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    await tab.counts(".mark.best", hidden ? 0 : 1);
  }
});

test("on a phone the step buttons are in sight, and stay where they are", async (t) => {
  const tab = await openOnPhone(t, GAME);
  await tab.sees("#prompt", "Black wins");
  assert.equal((await inSight(tab, "#settings")).y, (await inSight(tab, "#new")).y);
  const before = await inSight(tab, "#back");
  await tab.page.click("#back");
  await tab.isAt("h9");
  assert.deepEqual(await inSight(tab, "#back"), before);
});

test("a touch on a crowded board waits to be confirmed", async (t) => {
  const tab = await openOnPhone(t, "--size", "19");
  const touch = async (/** @type {string} */ name) => {
    const { x, y } = await tab.locate(name);
    await tab.page.touchscreen.tap(x, y);
  };
  await touch("c3");
  await touch("d4");
  await inSight(tab, "#confirm");
  await tab.press("Confirm d4");
  await tab.isAt("d4");
  await touch("k10");
  await tab.sees("#confirm", "k10");
  await touch("k10");
  await tab.isAt("k10");
  assert.equal(await tab.points("[data-point=c3].stone"), "");
});
