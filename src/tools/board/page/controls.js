// The buttons that only send a command, and the keys that stand for buttons.

import { byId } from "../../web/dom.js";
import { addStepper, isShortcut } from "../../web/stepper.js";
import { on, send } from "./session.js";

/** @import { Command } from "wire" */

const buttons = [...document.querySelectorAll("button")].filter((button) => button.dataset.command);
for (const button of buttons)
  button.onclick = () => send(/** @type {Command} */ ({ type: button.dataset.command }));
addStepper(byId("stepper", HTMLElement), (to) => send({ type: "step", to }));

on("view", ({ mode, refused }) => {
  for (const button of buttons) button.disabled = refused.includes(button.dataset.command ?? "");
  byId("play", HTMLElement).ariaPressed = String(mode === "play");
  byId("study", HTMLElement).ariaPressed = String(mode !== "play");
});

document.addEventListener("keydown", (event) => {
  const chord = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : null;
  if (chord === "s" || chord === "o") {
    byId(chord === "s" ? "save" : "open", HTMLElement).click();
  } else if ((chord === "z" || chord === "y") && !document.querySelector("dialog[open]")) {
    send({ type: chord === "y" || event.shiftKey ? "redo" : "undo" });
  } else if (event.key.toLowerCase() === "z" && isShortcut(event)) {
    send({ type: event.shiftKey ? "redo" : "undo" });
  } else if (!isShortcut(event)) {
    if (event.key === "Escape" && event.target instanceof HTMLTextAreaElement) event.target.blur();
    return;
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    send({ type: "step", to: event.key === "ArrowUp" ? "above" : "below" });
  } else {
    const target = document.querySelector(`[data-key="${CSS.escape(event.key)}" i]`);
    if (!target || target.closest(".other-mode, [inert]")) return;
    if (target instanceof SVGElement) target.focus();
    else if (target instanceof HTMLElement) target.click();
  }
  event.preventDefault();
});
