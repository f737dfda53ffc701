// Measures the search in Chromium against native code: the bench, and the board's analysis with all that it costs.
//   SENTE=target/release/sente SENTE_SITE=dist/web node tests/browser/speed.js

import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Tab, openBoard, startServer } from "./board.js";
import { SENTE, scratchFolder } from "./browser.js";
import { bench } from "./site.js";

const ROUNDS = 3;
const DEPTH = 14;
const POSITION = "h8 i9 j7 g7 h10 h6";
const ANALYSIS_DEPTH = 18;

test("nodes a second in the bench", async (t) => {
  const { page } = await openBoard(t);
  for (let round = 0; round < ROUNDS; round++) {
    const native = execFileSync(SENTE, ["bench", "--depth", String(DEPTH)], { encoding: "utf8" });
    const [nodes, seconds] = await bench(page, DEPTH);
    t.diagnostic(
      `native ${native.trim().split("\n").at(-1)}, Chromium ${nodes} nodes ${Math.round(nodes / seconds)} nps`,
    );
  }
});

test("the analysis of one position, from a new tab", async (t) => {
  const { page, profile } = await openBoard(t);
  const server = await Tab.open(profile, (await startServer(t, scratchFolder())).address.href);
  for (const [name, tab] of Object.entries({ server, site: new Tab(page) })) {
    await tab.paste(POSITION);
    const start = performance.now();
    const isDeep = (/** @type {number} */ depth) =>
      Number(document.getElementById("effort")?.textContent?.match(/depth (\d+) ·/)?.[1]) >= depth;
    await tab.page.waitForFunction(isDeep, ANALYSIS_DEPTH, { polling: 50 });
    t.diagnostic(
      `${name}: ${await tab.page.innerText("#effort")} in ${Math.round(performance.now() - start)} ms`,
    );
    await tab.page.close();
  }
});
