// The settings. The host keeps them, because the page's own storage is lost when the server's port changes.

import { byId } from "../../web/dom.js";
import { fill, read, show } from "./forms.js";
import { isCurrent, on, send } from "./session.js";

const form = byId("settings-form", HTMLFormElement);
const analyse = byId("analyse", HTMLInputElement);
const explore = byId("explore", HTMLInputElement);
/** @type {import("wire").Settings} */
let settings;

/** @param {Record<string, unknown>} changes */
function change(changes) {
  settings = { ...settings, ...changes };
  send({ type: "settings", settings });
}

byId("settings", HTMLElement).addEventListener("click", () => {
  fill(form, settings);
  show(byId("settings-dialog", HTMLDialogElement));
});
analyse.addEventListener("change", () => change({ analyse: analyse.checked }));
explore.addEventListener("change", () => change({ explore: explore.checked }));
form.addEventListener("change", () => {
  if (!form.reportValidity()) return;
  const { rows, theme, numbers, lines, threads } = read(form);
  change({ rows, theme, numbers: Boolean(numbers), lines: Number(lines), threads: Number(threads) });
});

on("welcome", ({ cores }) => (byId("cores", HTMLElement).textContent = `This computer has ${cores}.`));
on("view", (view) => {
  if (!isCurrent(view)) return;
  settings = view.settings;
  document.documentElement.dataset.theme = settings.theme;
  analyse.checked = settings.analyse;
  explore.checked = settings.explore;
  if (!form.closest("[open]")) fill(form, settings);
});
