// Who is playing, and what is asked of the user now.

import { byId, html, stoneIcon } from "../../web/dom.js";
import { colorName } from "../../web/points.js";
import { on, send } from "./session.js";

/** @import { Prompt, View } from "wire" */

const card = byId("prompt", HTMLElement);
const buttons = byId("prompt-buttons", HTMLElement);
let shownButtons = "";

/** @param {View} view */
function showPlayers({ names, toAct, caption }) {
  const [black, white] = /** @type {const} */ (["black", "white"]).map((color, index) => {
    const name = names[index] || colorName(color);
    const attributes = { class: color === toAct ? "player to-move" : "player", title: name };
    return html("div", attributes, stoneIcon(color), html("span", { class: "clipped" }, name));
  });
  byId("players", HTMLElement).replaceChildren(black, html("span", { class: "faint" }, caption), white);
  document.title = names.some(Boolean) ? `${black.title} – ${white.title} · Sente` : "Sente";
}

/** @param {Prompt} prompt */
function showPrompt(prompt) {
  card.classList.toggle("busy", prompt.busy);
  for (const part of /** @type {const} */ (["title", "detail"])) {
    const element = byId(`prompt-${part}`, HTMLElement);
    if (element.textContent !== prompt[part]) element.textContent = prompt[part];
  }
  // Buttons that stay the same stay in place, so that they keep the focus and a click in progress.
  if (shownButtons === JSON.stringify(prompt.buttons)) return;
  shownButtons = JSON.stringify(prompt.buttons);
  buttons.replaceChildren();
  for (const { label, command, primary } of prompt.buttons) {
    buttons.appendChild(html("button", { class: primary && "primary" }, label)).onclick = () => send(command);
  }
}

on("view", (view) => {
  showPlayers(view);
  card.hidden = !view.prompt;
  if (view.prompt) showPrompt(view.prompt);
});
