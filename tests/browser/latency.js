// Measures the time from a click in the study to its stone and to the first analysis, each as drawn.
//   SENTE=target/release/sente node tests/browser/latency.js

import { test } from "node:test";
import { openBoard } from "./board.js";

const GAME = "h8 i9 j8 i8 i7 h6 k9 l10 j6 k5 j7 j9 h7 g7 k7 l7 f8 g8 h9 h10";

/**
 * Runs in the page.
 * @param {{ x: number, y: number }} place
 * @returns {Promise<number[]>}
 */
async function timeClick({ x, y }) {
  const [board, start] = [document.getElementById("board"), performance.now()];
  const frame = async () => (await new Promise(requestAnimationFrame), performance.now() - start);
  // The click takes the old marks away, so any that come are for the new position.
  board?.dispatchEvent(new MouseEvent("click", { clientX: x, clientY: y }));
  const stone = await frame();
  while (!board?.querySelector(".mark.best")) await frame();
  return [stone, await frame()];
}

test("click to analysis", async (t) => {
  const { tab, page } = await openBoard(t, "--rule", "renju");
  /** @type {number[][]} */
  const times = [];
  for (const name of GAME.split(" ")) {
    times.push(await page.evaluate(timeClick, await tab.locate(name)));
    // The next click has a running search to stop, as a person's would.
    await page.waitForTimeout(500);
  }
  for (const [index, what] of ["stone", "first analysis"].entries()) {
    const sorted = times.map((pair) => Math.round(pair[index])).sort((a, b) => a - b);
    t.diagnostic(`${what}: median ${sorted[sorted.length >> 1]} ms, longest ${sorted.at(-1)} ms`);
  }
});
