// The static site on the plainest of file hosts: under a path, with no headers but the media types that pages need.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @import { AddressInfo } from "node:net" */
/** @import { TestContext } from "node:test" */

/** The built site, if the tests are to run against it instead of `sente board`. */
export const SITE = process.env.SENTE_SITE ?? "";

const PATH = "/some/path/";
/** @type {Record<string, string | undefined>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * @param {TestContext} test
 * @param {string} folder
 */
export async function serveSite(test, folder = SITE) {
  const server = createServer(async ({ url = "" }, reply) => {
    const { pathname } = new URL(url, "http://host");
    const name = pathname.slice(PATH.length) || "index.html";
    const content = pathname.startsWith(PATH) && (await readFile(join(folder, name)).catch(() => null));
    reply.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    reply.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const kill = async () => server.close().closeAllConnections();
  test.after(kill);
  const { port } = /** @type {AddressInfo} */ (server.address());
  return { address: new URL(`http://127.0.0.1:${port}${PATH}`), kill };
}

/**
 * Runs `sente bench` in a page of the site, and returns the nodes and the seconds.
 * @param {import("playwright-core").Page} page
 * @param {number} depth
 * @returns {Promise<number[]>}
 */
export function bench(page, depth) {
  return page.evaluate(async (plies) => {
    const sente = await import(new URL("../../site/sente.js", document.scripts[0].src).href);
    await sente.default({ module_or_path: new URL("../../site/sente_bg.wasm", document.scripts[0].src) });
    return [...sente.bench(plies)];
  }, depth);
}
