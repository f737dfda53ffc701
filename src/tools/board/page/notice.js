// A short message. It fades by itself, unless it has a button: then it stays until the user does something else.

import { byId, html } from "../../web/dom.js";
import { on, send } from "./link.js";

const BASE_MS = 3000;
const MS_PER_LETTER = 50;

const notice = byId("notice", HTMLElement);

/**
 * @param {string} text
 * @param {HTMLElement} [button]
 */
export function notify(text, button) {
  notice.style.setProperty("--reading-time", `${BASE_MS + MS_PER_LETTER * text.length}ms`);
  notice.replaceChildren(html("p", {}, text, button));
}

on("notice", ({ text, undoable }) => {
  const undo = html("button", { "data-key": "z", title: "Bring it back (Z)" }, "Undo");
  undo.onclick = () => send({ type: "restore" });
  notify(text, undoable ? undo : undefined);
});

document.addEventListener("click", () => notice.querySelector("button") && notice.replaceChildren());
