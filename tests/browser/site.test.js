// What only the static site has: its workers, its store, and its cache for use offline.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Tab, openBoard } from "./board.js";
import { SENTE, newProfile, scratchFolder } from "./browser.js";
import { SITE, bench, serveSite } from "./site.js";

/** @import { TestContext } from "node:test" */

const release = () =>
  readdirSync(SITE).find((name) => /^\d+$/.test(name)) ?? assert.fail("there is no release");

function copyOfSite() {
  const folder = scratchFolder();
  cpSync(SITE, folder, { recursive: true });
  return folder;
}

/**
 * @param {string} path
 * @param {(text: string) => string} change
 */
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, "utf8")));

/**
 * A tab in whose worker the browser behaves otherwise.
 * @param {TestContext} t
 * @param {string} worker
 * @param {string} code It runs there first.
 */
async function openAltered(t, worker, code) {
  const folder = copyOfSite();
  edit(join(folder, release(), "site", `${worker}-worker.js`), (text) => `${code}\n${text}`);
  const [profile, { address }] = [await newProfile(t), await serveSite(t, folder)];
  return { tab: await Tab.open(profile, address.href), profile, address };
}

test("the build names the target that Rust lacks, and leaves another site's files alone", () => {
  const folder = scratchFolder();
  for (const name of ["cargo", "rustc"]) writeFileSync(join(folder, name), "#!/bin/sh\n", { mode: 0o755 });
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
  const script = join(import.meta.dirname, "../../scripts/build-web.sh");
  const refusal = () => spawnSync(script, [folder], { env, encoding: "utf8" }).stderr;
  assert.match(refusal(), /rustup target add wasm32-unknown-unknown/);
  for (const name of ["service-worker.js", "index.html"]) {
    writeFileSync(join(folder, name), "");
    assert.match(refusal(), new RegExp(`${name} belongs to another site`));
  }
});

test("the site is under 2 MB compressed", (t) => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map(({ parentPath, name }) => gzipSync(readFileSync(join(parentPath, name))).length);
  const bytes = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 2e6);
});

test("WebAssembly counts the same nodes as native code", async (t) => {
  const { page } = await openBoard(t);
  const [nodes] = await bench(page, 10);
  const native = execFileSync(SENTE, ["bench", "--depth", "10"], { encoding: "utf8" });
  t.diagnostic(`${nodes} nodes`);
  assert.match(native, new RegExp(`^${nodes} nodes`, "m"));
});

test("a search without end gives way to the next in the same worker, and there is no book", async (t) => {
  const { tab, page } = await openBoard(t, "h8 i9");
  await tab.sees("#effort", "depth");
  const workers = page.workers();
  await tab.paste("h8 a1 i8 a3 j8 a5");
  await tab.sees(".mark.best", "W3");
  assert.ok(workers.length === 2 && page.workers().every((worker) => workers.includes(worker)));
  await tab.press("Settings");
  for (const part of ["#explorer", "#threads"]) assert.ok(await page.isHidden(part), part);
});

test("it asks only for its own files, and may ask no other host", async (t) => {
  const [profile, { address }, other] = [await newProfile(t), await serveSite(t), await serveSite(t)];
  /** @type {string[]} */
  const asked = [];
  profile.on("request", (request) => asked.push(request.url()));
  const tab = await Tab.open(profile, `${address.href}#/h8a1i8a3j8a5`);
  await tab.sees(".mark.best", "W3");
  await tab.press("Share");
  await tab.download("PNG");
  assert.ok(asked.some((url) => url.endsWith(".wasm")));
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(address.href) && !url.startsWith("blob:")),
    [],
  );
  const fetched = tab.page.evaluate((url) => fetch(url, { mode: "no-cors" }), other.address.href);
  await assert.rejects(fetched, /Failed to fetch/);
});

test("an engine that crashes is reported and replaced", async (t) => {
  const crash = `const post = postMessage;
    self.postMessage = (found) => { if (found.json?.includes("Solved")) throw new Error("crash"); post(found); };`;
  const { tab } = await openAltered(t, "engine", crash);
  await tab.paste("h8 a1 i8 a3 j8 a5");
  await tab.isAt("a5");
  await tab.press("Solve");
  await tab.sees("#notice p", "the engine has failed");
  await tab.sees(".mark.best", "W3");
});

test("the address is a link to the position, and a reload keeps the game that is behind it", async (t) => {
  const { tab, page } = await openBoard(t);
  await tab.newGame({ opponent: "person", rule: "renju" });
  await tab.play("h8 i9");
  await page.waitForURL(/#\/h8i9\?rule=renju&size=15x15$/);
  const friend = await Tab.open(await newProfile(t), page.url());
  await friend.isAt("i9");
  await friend.sees("#players", "renju");
  await page.reload();
  await tab.sees("#prompt", "Black to move");
});

test("a reload keeps the game although the address changes while it is under way", async (t) => {
  const { tab, page, server } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  await tab.play("h8");
  await page.waitForURL(/#\/h8/);
  await page.route(server.address.href, (route) => void setTimeout(() => route.continue(), 500));
  await tab.play("i9");
  await Promise.all([page.waitForEvent("load"), page.reload()]);
  await tab.sees("#prompt", "Black to move");
  assert.equal(await tab.points(".stone"), "h8 i9");
});

test("after one visit it works offline, and a new release takes the place of the old", async (t) => {
  const folder = copyOfSite();
  const server = await serveSite(t, folder);
  const profile = await newProfile(t, { serviceWorkers: "allow" });
  const { page } = await Tab.open(profile, server.address.href);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  // Of three releases, the first is no longer kept.
  for (const [old, next] of [
    [release(), "1"],
    ["1", "2"],
  ]) {
    renameSync(join(folder, old), join(folder, next));
    edit(join(folder, "index.html"), (text) => text.replaceAll(`"${old}/`, `"${next}/`));
    edit(join(folder, "service-worker.js"), (text) => text.replace(`"${old}"`, `"${next}"`));
    await page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      const worker = (await registration.update(), registration.installing ?? registration.waiting);
      while (worker && worker.state !== "activated")
        await new Promise((wake) => (worker.onstatechange = wake));
    });
  }
  const kept = await page.evaluate(() => caches.keys());
  assert.deepEqual(kept.map((name) => name.split(" ").at(-1)).sort(), ["1", "2"]);

  await server.kill();
  await page.close();
  const offline = await Tab.open(profile, `${server.address.href}#/h8a1i8a3j8a5`);
  await offline.sees(".mark.best", "W3");
  assert.match((await offline.page.getAttribute("script", "src")) ?? "", /^2\//);
});

test("a site that lacks its engine says so", async (t) => {
  const folder = copyOfSite();
  rmSync(join(folder, release(), "site/sente_bg.wasm"));
  const page = await (await newProfile(t)).newPage();
  await page.goto((await serveSite(t, folder)).address.href);
  await new Tab(page).sees("#gone", /sente_bg.wasm: 404/);
});

test("a full store is reported, and takes the whole game once there is room", async (t) => {
  const [profile, { address }] = [await newProfile(t), await serveSite(t)];
  const devtools = await profile.newCDPSession(await profile.newPage());
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: address.origin, quotaSize: 100_000 });
  const tab = await Tab.open(profile, address.href);
  const comment = randomBytes(150_000).toString("hex");
  await tab.paste(`(;C[${comment}];B[hh])`);
  await tab.sees("#unkept", "storage is full");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: address.origin });
  await tab.play("i9");
  await tab.page.waitForSelector("#unkept", { state: "hidden" });
  await tab.page.reload();
  await tab.isAt("i9");
  assert.ok((await tab.save()).includes(comment));
});

test("a store that is cleared gets the whole game again", async (t) => {
  const { tab, page, profile, server } = await openBoard(t, "h8");
  const devtools = await profile.newCDPSession(page);
  await devtools.send("Storage.clearDataForOrigin", {
    origin: server.address.origin,
    storageTypes: "indexeddb",
  });
  await tab.play("i9 j8 j9");
  await page.waitForSelector("#unkept", { state: "hidden" });
  await page.reload();
  await tab.isAt("j9");
  assert.equal(await tab.points(".stone"), "h8 i9 j8 j9");
});

test("a refused store is reported, and the game is not left without a question", async (t) => {
  const refuse = `indexedDB.open = () => { throw new DOMException("denied", "SecurityError"); };`;
  const { tab } = await openAltered(t, "session", refuse);
  await tab.sees("#unkept", "the browser refuses");
  await tab.newGame({ opponent: "person" });
  await tab.play("h8");
  await tab.page.evaluate(() => void (location.hash = "/a1b2"));
  await tab.sees("#leave-dialog[open]", "cannot be stored");
  assert.match(await tab.save(), /;B\[hh\]/);
  await tab.press("Leave");
  await tab.isAt("b2");
});

test("without locks, as over plain HTTP, two tabs still lose nothing", async (t) => {
  const { tab, profile, address } = await openAltered(
    t,
    "session",
    "delete WorkerNavigator.prototype.locks;",
  );
  await tab.newGame({ opponent: "person" });
  await tab.play("h8");
  const other = await Tab.open(profile, address.href);
  await other.play("a1");
  await tab.play("o15");
  await tab.sees("#copied:visible", "this is a copy");
  for (const one of [tab, other]) await one.page.reload();
  await tab.isAt("o15");
  await other.isAt("a1");
});
