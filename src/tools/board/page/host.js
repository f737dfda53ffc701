// The session's host is `sente board`, at the other end of a socket. Closing that is what stops this tab's
// search, and it reopens by itself. The static site has a module of its own in this one's place.

/**
 * What a host tells the page.
 * @typedef {object} Page
 * @property {() => void} opened A new session is ready for commands.
 * @property {(message: string) => void} told
 * @property {(cause?: string) => void} gone
 */

const RETRY_MS = 1000;

/** @type {"server" | "site"} */
export const kind = "server";

/** @type {WebSocket} */
let socket;

/** @param {Page} page */
export function connect(page) {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onopen = () => page.opened();
  socket.onmessage = ({ data }) => page.told(data);
  socket.onclose = () => {
    page.gone();
    reconnect(page);
  };
}

/**
 * Returns whether there is a session to take it.
 * @param {string | ArrayBuffer} data A command, or a file.
 */
export function post(data) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  socket.send(data);
  return true;
}

/** Whether the program on this page's port knows the secret. Any user can take the port once Sente has stopped. */
async function isOwnServer() {
  const challenge = crypto.randomUUID();
  const known = new TextEncoder().encode(`${location.search.slice(1)} ${location.host} ${challenge}`);
  const reply = await fetch(`/challenge?${challenge}`);
  const [given, due] = await Promise.all([reply.arrayBuffer(), crypto.subtle.digest("SHA-1", known)]);
  return new Uint8Array(given).join() === new Uint8Array(due).join();
}

/** @param {Page} page */
function reconnect(page) {
  const retry = async () => ((await isOwnServer().catch(() => false)) ? connect(page) : reconnect(page));
  setTimeout(retry, RETRY_MS);
}

// A page that the browser keeps for its Back button must not go on searching.
addEventListener("pagehide", () => socket.close());
