// Games in and out: opening, adding to the book, dropping, pasting, saving and copying.

import { byId, html } from "../../web/dom.js";
import { read, show, submit } from "./forms.js";
import { notify } from "./notice.js";
import { copy, download } from "./output.js";
import { isCurrent, on, send, upload } from "./session.js";

/** @typedef {"open" | "addToBook"} Purpose */

const BOOLEANS = new Map([true, false].map((value) => [String(value), value]));

const dialog = byId("open-dialog", HTMLDialogElement);
const form = byId("open-form", HTMLFormElement);
const chooser = byId("chooser", HTMLInputElement);
const pasted = byId("pasted", HTMLTextAreaElement);
const gameNumber = byId("file-game", HTMLInputElement);
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
let maxBytes = 0;
let positionText = "";
/** Kept so that it can be tried again with other options. @type {File | null} */
let chosen = null;
/** Whether the options on show have been used on a file, to which they then belong. */
let areOptionsUsed = false;

/** What the dialog does with a file. @type {Purpose} */
let purpose = "open";

/** @param {Purpose} next */
function setPurpose(next) {
  purpose = next;
  byId("open-title", HTMLElement).textContent = purpose === "open" ? "Open" : "Add games to the book";
  byId("read", HTMLElement).textContent = purpose === "open" ? "Open" : "Add";
  for (const part of dialog.querySelectorAll("[data-opens]"))
    part.toggleAttribute("hidden", purpose !== "open");
}

function resetOptions() {
  const text = pasted.value;
  form.reset();
  pasted.value = text;
  areOptionsUsed = false;
}

/** @param {File | null} file */
function choose(file) {
  if (areOptionsUsed) resetOptions();
  chosen = file;
  byId("chosen", HTMLElement).textContent =
    file?.name ?? "SGF, psq, lib, sav, pos, rif, rec, proof or a move list";
}

/** Opens or adds the chosen file, or else the pasted text. */
async function open() {
  const source = chosen ?? new Blob([pasted.value]);
  if (source.size > maxBytes) return show(dialog, `That is over the limit of ${maxBytes / 1e6} MB.`);
  const bytes = await source.arrayBuffer().catch(() => null);
  if (!bytes) return show(dialog, "That cannot be read as a file.");
  send({ type: "recent" });
  upload(bytes);
  const given = Object.entries(read(form)).filter(([, value]) => value);
  const options = Object.fromEntries(given.map(([name, value]) => [name, BOOLEANS.get(value) ?? value]));
  areOptionsUsed = true;
  submit(dialog, { type: purpose, name: chosen?.name ?? null, options });
}

/** @param {DataTransfer | null} transfer */
function receive(transfer) {
  const [file, text] = [transfer?.files[0], transfer?.getData("text/plain").trim()];
  if (!file && !text) return;
  if (!dialog.open) {
    resetOptions();
    setPurpose("open");
  }
  choose(file ?? null);
  pasted.value = file ? "" : (text ?? "");
  open();
}

const isInField = (/** @type {Event} */ { target }) =>
  target instanceof Element && target.matches("input:not([type=checkbox], [type=radio]), textarea");

/** @param {Purpose} next */
function ask(next) {
  send({ type: "recent" });
  pasted.value = "";
  resetOptions();
  setPurpose(next);
  show(dialog);
}

byId("open", HTMLElement).addEventListener("click", () => ask("open"));
byId("add-games", HTMLElement).addEventListener("click", () => ask("addToBook"));
byId("choose", HTMLElement).addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  choose(chooser.files?.[0] ?? null);
  chooser.value = "";
  open();
});
pasted.addEventListener("input", () => chosen && choose(null));
byId("open-options", HTMLElement).addEventListener("input", () => (areOptionsUsed = false));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  open();
});
// The view that answers puts the number right again, whatever was typed.
gameNumber.addEventListener("change", () =>
  send({ type: "otherGame", game: Math.min(Math.max(Math.trunc(gameNumber.valueAsNumber) || 0, 0), 1e9) }),
);

document.addEventListener("paste", (event) => isInField(event) || receive(event.clipboardData));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (isInField(event) && !event.dataTransfer?.files.length) return;
  event.preventDefault();
  receive(event.dataTransfer);
});

byId("copy", HTMLElement).addEventListener("click", async () => {
  if (!(await copy(positionText))) notify(`The browser would not copy it. The position is: ${positionText}`);
});

choose(null);
on("welcome", (welcome) => (maxBytes = welcome.maxBytes));

on("view", (view) => {
  const { position, file } = view;
  positionText = position.text;
  byId("file", HTMLElement).hidden = !file;
  if (!file || !isCurrent(view)) return;
  Object.assign(gameNumber, { value: file.game, max: file.games });
  byId("file-name", HTMLElement).textContent = `of ${file.games} in ${file.name}`;
});

on("download", ({ name, text }) => download(name, new Blob([text], { type: "application/x-go-sgf" })));
on("downloadBytes", ({ name, base64 }) => {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  download(name, new Blob([bytes], { type: "application/octet-stream" }));
});

on("recent", ({ games }) => {
  const rows = games.map(({ table, title, savedAt }) => {
    const date = html("span", { class: "faint" }, when.format(savedAt * 1000));
    const row = html("button", { type: "button" }, html("span", {}, title), date);
    row.onclick = () => submit(dialog, { type: "reopen", table });
    return row;
  });
  const none = html("p", { class: "faint" }, "Every game that you play or open is kept here.");
  byId("recent", HTMLElement).replaceChildren(...(rows.length > 0 ? rows : [none]));
});
