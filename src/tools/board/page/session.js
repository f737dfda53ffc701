// Commands to the session and messages from it, wherever its host runs it.

import * as host from "./host.js";

/** @import { Command, Message, View } from "wire" */

/** @typedef {{ [M in Message as M["type"]]: M } & { opened: object, gone: { cause?: string } }} Events */

const events = new EventTarget();
let sent = 0;
/** Of the view on show. A click names it, so that the session can tell one that has been overtaken. */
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
  if (host.post(JSON.stringify({ ...command, answers: isByKey ? null : revision }))) sent++;
}

/**
 * Hands over a file for the next `open` command.
 * @param {ArrayBuffer} bytes
 */
export function upload(bytes) {
  host.post(bytes);
}

/**
 * Whether a view is the answer to everything sent so far.
 * @param {View} view
 */
export const isCurrent = (view) => view.handled === sent;

const tellVisibility = () => send({ type: "hidden", hidden: document.hidden });

/** @param {{ type: string, cause?: string }} detail */
const dispatch = (detail) => events.dispatchEvent(new CustomEvent(detail.type, { detail }));

export function connect() {
  host.connect({
    opened() {
      sent = revision = 0;
      dispatch({ type: "opened" });
      tellVisibility();
    },
    told: (message) => dispatch(JSON.parse(message)),
    gone: (cause) => dispatch({ type: "gone", cause }),
  });
}

on("view", (view) => (revision = view.revision));
addEventListener("keydown", () => (isByKey = true), { capture: true });
addEventListener("pointerdown", () => (isByKey = false), { capture: true });
document.addEventListener("visibilitychange", tellVisibility);
