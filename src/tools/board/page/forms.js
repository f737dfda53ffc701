// What the forms and dialogs share.

import { html } from "../../web/dom.js";
import { isCurrent, on, send } from "./session.js";
import { notify } from "./notice.js";

const RULES = {
  freestyle: "Freestyle: five or more",
  standard: "Standard: exactly five",
  renju: "Renju: black has forbidden points",
  caro: "Caro: five, not blocked at both ends",
  caro6: "Caro, where six also wins",
};

/** The dialog whose command is under way. @type {HTMLDialogElement | null} */
let waiting = null;

/** @param {HTMLFormElement} form */
export function read(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} values Those that name no field are skipped.
 */
export function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
    else if (field && "value" in field) field.value = String(value ?? "");
  }
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {string} complaint
 */
export function show(dialog, complaint = "") {
  dialog.querySelector("[role=alert]")?.replaceChildren(complaint);
  if (!dialog.open) dialog.showModal();
}

/**
 * Sends a dialog's command. The dialog closes if it is carried out, and otherwise shows why not.
 * @param {HTMLDialogElement} dialog
 * @param {import("wire").Command} command
 */
export function submit(dialog, command) {
  waiting = dialog;
  send(command);
}

on("refusal", ({ text }) => {
  if (waiting) show(waiting, text);
  else notify(text);
  waiting?.querySelector("details")?.setAttribute("open", "");
  waiting = null;
});

on("view", (view) => {
  if (!isCurrent(view)) return;
  waiting?.close();
  waiting = null;
});

for (const select of document.querySelectorAll("[data-rules]")) {
  select.append(...Object.entries(RULES).map(([value, text]) => html("option", { value }, text)));
}
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
