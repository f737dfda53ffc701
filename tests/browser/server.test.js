// What only `sente board` has: its store's folder, and who may come in.

import assert from "node:assert/strict";
import { once } from "node:events";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { openBoard, startServer } from "./board.js";
import { newProfile } from "./browser.js";

test("while the store cannot be written the page says so, and New promises nothing", async (t) => {
  const { tab, page, store } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  renameSync(store, `${store}-away`);
  writeFileSync(store, "");
  await tab.play("h8 i9");
  await tab.sees("#unkept", "cannot write");
  await tab.press("New");
  assert.match(await page.innerText("#new-form .end"), /^The game you leave is lost unless you save it/);
  await tab.press("Cancel");
  rmSync(store);
  renameSync(`${store}-away`, store);
  await tab.play("j8");
  await page.waitForSelector("#unkept", { state: "hidden" });
  await page.reload();
  await tab.isAt("j8");
});

test("a game that cannot be stored is not left without a question", async (t) => {
  const { tab, page, server, store } = await openBoard(t);
  await tab.newGame({ opponent: "person" });
  renameSync(store, `${store}-away`);
  writeFileSync(store, "");
  await tab.play("h8");
  await tab.paste("a1 b2");
  await tab.sees("#leave-dialog[open]", "cannot be stored");
  await tab.press("Stay");
  await tab.play("i9");

  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();

  await tab.paste("a1 b2");
  await tab.sees("#leave-dialog[open]", "cannot be stored");
  assert.match(await tab.save(), /;B\[hh\];W\[ig\]/);
  await tab.press("Leave");
  await tab.isAt("b2");
  await server.kill();
  await page.waitForSelector("#gone");
  assert.match(await page.innerText("#gone"), /goes on only from/);
});

test("a tab does not give the secret to another program that has taken its port", async (t) => {
  const { page, server, store } = await openBoard(t, "h8");
  await server.kill();
  const other = createServer((_, reply) => reply.end("hello"));
  t.after(() => other.close());
  other.listen(Number(server.address.port), "127.0.0.1");
  for (let attempt = 0; attempt < 2; attempt++) {
    const [{ url, headers }] = await once(other, "request");
    assert.doesNotMatch(JSON.stringify([url, headers]), /secret/);
  }
  other.close().closeAllConnections();
  await startServer(t, store, "--port", server.address.port);
  await page.waitForSelector("#gone", { state: "hidden" });
});

test("the address without its secret shows no game", async (t) => {
  const { server } = await openBoard(t, "h8");
  const stranger = await (await newProfile(t)).newPage();
  await stranger.goto(server.address.origin);
  assert.match(await stranger.innerText("body"), /^Open the whole address/);
  const isLetIn = await stranger.evaluate(
    (host) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://${host}/socket`);
        socket.onopen = socket.onerror = ({ type }) => resolve(type === "open");
      }),
    server.address.host,
  );
  assert.equal(isLetIn, false);
});
