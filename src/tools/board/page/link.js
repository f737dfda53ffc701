// The socket to the server. Closing it is what stops this tab's search, and it reopens by itself.

/** @import { Command, Message, View } from "wire" */

const RETRY_MS = 1000;

/** @typedef {{ [M in Message as M["type"]]: M } & { gone: object }} Events */

const events = new EventTarget();
/** @type {WebSocket} */
let socket;
let sent = 0;
/** Of the view on show. A click names it, so that the server can tell one that has been overtaken. */
let revision = 0;
let isByKey = false;

/**
 * @template {keyof Events} Type
 * @param {Type} type
 * @param {(message: Events[Type]) => void} listener
 */
export function on(type, listener) {
  events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {Command} command */
export function send(command) {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ ...command, answers: isByKey ? null : revision }));
  sent++;
}

/**
 * Hands over a file for the next `open` command.
 * @param {ArrayBuffer} bytes
 */
export function upload(bytes) {
  if (socket.readyState === WebSocket.OPEN) socket.send(bytes);
}

/**
 * Whether a view is the answer to everything sent so far.
 * @param {View} view
 */
export const isCurrent = (view) => view.handled === sent;

const tellVisibility = () => send({ type: "hidden", hidden: document.hidden });

export function connect() {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onopen = () => {
    sent = revision = 0;
    send({ type: "join", table: /^#\d{1,9}$/.test(location.hash) ? Number(location.hash.slice(1)) : null });
    tellVisibility();
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    events.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  };
  socket.onclose = () => {
    events.dispatchEvent(new CustomEvent("gone"));
    reconnect();
  };
}

/** Whether the program on this page's port knows the secret. Any user can take the port once Sente has stopped. */
async function isOwnServer() {
  const challenge = crypto.randomUUID();
  const known = new TextEncoder().encode(`${location.search.slice(1)} ${location.host} ${challenge}`);
  const reply = await fetch(`/challenge?${challenge}`);
  const [given, due] = await Promise.all([reply.arrayBuffer(), crypto.subtle.digest("SHA-1", known)]);
  return new Uint8Array(given).join() === new Uint8Array(due).join();
}

function reconnect() {
  setTimeout(async () => ((await isOwnServer().catch(() => false)) ? connect() : reconnect()), RETRY_MS);
}

on("view", (view) => (revision = view.revision));
addEventListener("keydown", () => (isByKey = true), { capture: true });
addEventListener("pointerdown", () => (isByKey = false), { capture: true });
document.addEventListener("visibilitychange", tellVisibility);
// The address names the game, so that a reload, or a restarted server, finds it again.
on("view", ({ table }) => location.hash === `#${table}` || history.replaceState(null, "", `#${table}`));
// A page that the browser keeps for its Back button must not go on searching.
addEventListener("pagehide", () => socket.close());
