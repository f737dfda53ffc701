// The buttons and keys that step through a game.

import { html } from "./dom.js";

/** @typedef {"first" | "back" | "next" | "last"} Step */

/** @type {{ step: Step, sign: string, title: string, key: string }[]} */
const STEPS = [
  { step: "first", sign: "«", title: "To the start (Home)", key: "Home" },
  { step: "back", sign: "‹", title: "One move back (←)", key: "ArrowLeft" },
  { step: "next", sign: "›", title: "One move on (→)", key: "ArrowRight" },
  { step: "last", sign: "»", title: "To the end (End)", key: "End" },
];

/**
 * Whether a key press is free to be a shortcut: no field, dialog or other handler has a claim to it.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const field = "input:not([type=checkbox]), textarea, select, dialog";
  const isTaken = event.target instanceof Element && event.target.closest(field);
  return !(isTaken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey);
}

/**
 * Fills `bar` with the four buttons, and listens for their keys.
 * @param {HTMLElement} bar
 * @param {(step: Step) => void} onStep
 */
export function addStepper(bar, onStep) {
  bar.classList.add("stepper");
  for (const { step, sign, title } of STEPS) {
    bar.appendChild(html("button", { id: step, title, "aria-label": title }, sign)).onclick = () =>
      onStep(step);
  }
  document.addEventListener("keydown", (event) => {
    const found = STEPS.find(({ key }) => key === event.key);
    if (!found || !isShortcut(event)) return;
    event.preventDefault();
    onStep(found.step);
  });
}

/**
 * Where a step leads in a game of `count` moves.
 * @param {Step} step
 * @param {number} shown
 * @param {number} count
 */
export function stepped(step, shown, count) {
  return { first: 0, back: Math.max(0, shown - 1), next: Math.min(count, shown + 1), last: count }[step];
}
