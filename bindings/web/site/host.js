// The page's host on the static site: the session in one worker, and the engine in another.

/** @import { Page } from "../../../src/tools/board/page/host.js" */
/** @import { Found, FromSession, Job, Order, ToSession } from "./messages.js" */

/** @type {"server" | "site"} */
export const kind = "site";

/** @type {WebAssembly.Module} */
let module;
/** @type {Worker | null} */
let session = null;
/** @type {Worker | null} */
let engine = null;
/** The engine's present job. @type {Order | null} */
let order = null;

/** @param {string} name */
function startWorker(name) {
  const worker = new Worker(new URL(name, import.meta.url), { type: "module" });
  worker.postMessage(module);
  return worker;
}

/** @param {ToSession} message */
const tellSession = (message) => session?.postMessage(message);

/** An engine that has crashed is replaced when the next job comes. */
function startEngine() {
  const worker = startWorker("engine-worker.js");
  worker.onmessage = (/** @type {MessageEvent<Found>} */ { data }) => tellSession(data);
  worker.onerror = () => {
    worker.terminate();
    engine = null;
    if (order) tellSession({ id: order.id });
  };
  return worker;
}

/** @param {Job | null} job It takes the place of the present one. */
function workOn(job) {
  if (order) URL.revokeObjectURL(order.lease);
  order = job && { ...job, lease: URL.createObjectURL(new Blob()) };
  if (order) (engine ??= startEngine()).postMessage(order);
}

function stop() {
  workOn(null);
  session?.terminate();
  engine?.terminate();
  session = engine = null;
}

/** @param {Page} page */
function start(page) {
  session = startWorker("session-worker.js");
  engine = startEngine();
  session.onmessage = (/** @type {MessageEvent<FromSession>} */ { data }) =>
    typeof data === "string" ? page.told(data) : workOn(data);
  session.onerror = ({ message }) => {
    stop();
    page.gone(message);
  };
  page.opened();
}

/** @param {Page} page */
export async function connect(page) {
  try {
    // Compiling as it arrives would need a media type that not every file host sends.
    const reply = await fetch(new URL("sente_bg.wasm", import.meta.url));
    if (!reply.ok) throw new Error(`${reply.url}: ${reply.status}`);
    module = await WebAssembly.compile(await reply.arrayBuffer());
  } catch (error) {
    return page.gone(String(error));
  }
  start(page);
  // A page that the browser keeps for its Back button must not go on searching, or hold its game's lock.
  addEventListener("pagehide", stop);
  addEventListener("pageshow", ({ persisted }) => persisted && start(page));

  // Browsers offer these two only over HTTPS and on this computer. Without them the board works, but only online.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  // Some ask the user first, so it waits until there is a game to keep.
  document
    .getElementById("board")
    ?.addEventListener("click", () => navigator.storage?.persist(), { once: true });
}

/**
 * Returns whether there is a session to take it.
 * @param {string | ArrayBuffer} data A command, or a file.
 */
export function post(data) {
  tellSession(data);
  return session !== null;
}
