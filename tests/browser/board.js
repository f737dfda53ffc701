// A real `sente board` or the static site, and a tab that uses it as a person would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { deflateSync } from "node:zlib";
import { SENTE, newProfile, scratchFolder } from "./browser.js";
import { SITE, serveSite } from "./site.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

export const GAME = "(;GM[4]SZ[15]PB[A]PW[B]RE[B+R];B[hh];W[ig];B[hi];W[hg];B[gg])";

/**
 * @param {TestContext} test
 * @param {string} store
 * @param {string[]} flags
 */
export async function startServer(test, store, ...flags) {
  const child = spawn(SENTE, ["board", "--no-open", "--port", "0", "--store", store, ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, SENTE_ROWS: "" },
  });
  const exited = once(child, "exit");
  test.after(() => child.kill());
  for await (const line of createInterface(child.stdout)) {
    const address = new URL(line.slice(line.indexOf("http")));
    return { address, kill: () => (child.kill("SIGKILL"), exited) };
  }
  return assert.fail("the server printed no address");
}

/**
 * The link that shows on the site what these flags show in `sente board`.
 * @param {string[]} args
 */
function fragmentFor(args) {
  const options = /** @type {const} */ ({ rule: { type: "string" }, size: { type: "string" } });
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [game = ""] = positionals;
  if (game.startsWith("(")) return `#game=${deflateSync(game).toString("base64url")}`;
  return args.length > 0 ? `#/${game.replaceAll(" ", "")}?${new URLSearchParams(values)}` : "";
}

/**
 * The host that is being tested, with an empty store, and one tab on it.
 * @param {TestContext} test
 * @param {BrowserContextOptions} device
 * @param {string[]} flags
 */
export async function openBoardOn(test, device, ...flags) {
  const profile = await newProfile(test, device);
  const store = scratchFolder();
  const server = await (SITE ? serveSite(test) : startServer(test, store, ...flags));
  const tab = await Tab.open(profile, server.address.href + (SITE && fragmentFor(flags)));
  /** Ends the tab's session, and gives it a new one. */
  async function restart() {
    if (SITE) return void (await tab.page.reload());
    await server.kill();
    await tab.page.waitForSelector("#gone");
    Object.assign(server, await startServer(test, store, "--port", server.address.port));
    await tab.page.waitForSelector("#gone", { state: "hidden" });
  }
  return { tab, page: tab.page, profile, server, store, restart };
}

/**
 * @param {TestContext} test
 * @param {string[]} flags
 */
export const openBoard = (test, ...flags) => openBoardOn(test, {}, ...flags);

export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {BrowserContext} profile
   * @param {string} address
   */
  static async open(profile, address) {
    const page = await profile.newPage();
    await page.goto(address);
    await page.waitForSelector("#board .wood");
    return new Tab(page);
  }

  /**
   * Where a point is on the screen, found by the board's coordinates.
   * @param {string} name
   */
  locate(name) {
    return this.page.evaluate((point) => {
      const labels = [...document.querySelectorAll(".coordinates text")];
      const [column, row] = [point[0], point.slice(1)].map((text) =>
        labels.find((label) => label.textContent === text)?.getBoundingClientRect(),
      );
      if (!column || !row) throw new Error(`the board has no ${point}`);
      return { x: column.x + column.width / 2, y: row.y + row.height / 2 };
    }, name);
  }

  /** @param {string} names Points, apart by spaces. */
  async click(names) {
    for (const name of names.split(" ")) {
      const { x, y } = await this.locate(name);
      await this.page.mouse.click(x, y);
    }
    await this.page.mouse.move(0, 0);
  }

  /**
   * Clicks each point, and waits until the session has taken it as the latest move.
   * @param {string} names
   */
  async play(names) {
    for (const name of names.split(" ")) {
      await this.click(name);
      await this.isAt(name);
    }
  }

  /** @param {string} name Of the move that the list has as its current one. */
  async isAt(name) {
    await this.sees("#tree [aria-current]", new RegExp(`${name}(?!\\d)`));
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).last().click();
  }

  /**
   * Waits until something shows this text.
   * @param {string} selector
   * @param {string | RegExp} hasText
   */
  async sees(selector, hasText) {
    await this.page.locator(selector, { hasText }).first().waitFor();
  }

  /**
   * Waits until there are this many of something.
   * @param {string} selector
   * @param {number} count
   */
  async counts(selector, count) {
    const hasCount = (/** @type {readonly [string, number]} */ [css, wanted]) =>
      document.querySelectorAll(css).length === wanted;
    await this.page.waitForFunction(hasCount, /** @type {const} */ ([selector, count]));
  }

  /**
   * The names of the points that match, in order.
   * @param {string} selector
   */
  async points(selector) {
    const names = await this.page.$$eval(`#board ${selector}`, (all) => all.map((one) => one.dataset.point));
    return names.sort().join(" ");
  }

  /** @param {{ opponent?: string, rule?: string, opening?: string, size?: string, side?: string }} terms */
  async newGame({ size, side, ...choices }) {
    await this.press("New");
    for (const [name, value] of Object.entries(choices)) await this.page.selectOption(`#new-${name}`, value);
    if (size) await this.page.fill("#new-size", size);
    if (side) await this.page.check(`[name=side][value=${side}]`);
    await this.press("Start");
    await this.counts("dialog[open]", 0);
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      // Firefox would empty the data of a ClipboardEvent that a script has made.
      document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    }, text);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  async choose(name, content) {
    await this.page.setInputFiles("#chooser", { name, mimeType: "", buffer: Buffer.from(content) });
  }

  /** @param {number} game */
  async turnTo(game) {
    await this.page.fill("#file-game", String(game));
    await this.page.keyboard.press("Enter");
  }

  /** @param {string} button */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  /** Saves the game, and returns the file's text. */
  async save(button = "Save") {
    return (await this.download(button)).bytes.toString();
  }
}
