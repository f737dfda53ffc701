// The one Chromium that all tests share, and a scratch folder and a fresh profile for each test.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */

export const SENTE = process.env.SENTE ?? assert.fail("SENTE must name the built program");
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
/** Only a backstop: tests wait for events, never for time. */
const PATIENCE_MS = 60_000;

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);
export const browser = await chromium.launch({
  executablePath: executablePath ?? assert.fail("there is no chromium on the PATH"),
});
const scratch = mkdtempSync(join(tmpdir(), "sente-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
});

export function scratchFolder() {
  return mkdtempSync(join(scratch, "test-"));
}

/**
 * A browser profile in which any uncaught error fails the test.
 * @param {TestContext} test
 * @param {BrowserContextOptions} options
 */
export async function newProfile(test, options = {}) {
  const profile = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    serviceWorkers: "block",
    ...options,
  });
  profile.setDefaultTimeout(PATIENCE_MS);
  /** @type {Error[]} */
  const errors = [];
  profile.on("weberror", (error) => errors.push(error.error()));
  test.after(async () => {
    await profile.close();
    assert.deepEqual(errors, []);
  });
  return profile;
}
