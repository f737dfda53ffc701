// A short message, which fades by itself.

import { byId, html } from "../../web/dom.js";
import { on } from "./session.js";

const BASE_MS = 3000;
const MS_PER_LETTER = 50;

const notice = byId("notice", HTMLElement);

/** @param {string} text */
export function notify(text) {
  notice.style.setProperty("--reading-time", `${BASE_MS + MS_PER_LETTER * text.length}ms`);
  notice.replaceChildren(html("p", {}, text));
}

on("notice", ({ text }) => notify(text));
