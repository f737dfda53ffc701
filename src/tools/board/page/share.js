// The dialog that gives the game to others: as a link, as a diagram, or as another program's file.

import { byId } from "../../web/dom.js";
import { linkTo } from "./address.js";
import { show, submit } from "./forms.js";
import { copy, download } from "./output.js";
import { on, send } from "./session.js";

/** @import { FileEnding } from "wire" */

/** Sharp on a dense screen, and in print. */
const PNG_SCALE = 2;

const dialog = byId("share-dialog", HTMLDialogElement);
const diagram = byId("diagram", HTMLImageElement);
let stem = "";
let svg = new Blob();

/**
 * @param {"position" | "game"} what
 * @param {string | null} fragment
 */
function offerLink(what, fragment) {
  const field = byId(`${what}-link`, HTMLInputElement);
  const button = byId(`copy-${what}-link`, HTMLButtonElement);
  field.value = fragment ? linkTo(fragment) : "";
  field.onfocus = () => field.select();
  button.disabled = !fragment;
  button.onclick = async () => {
    if (await copy(field.value)) return dialog.close();
    show(dialog, "The browser would not copy it, so copy it from the field.");
    field.focus();
  };
}

async function savePng() {
  await diagram.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * diagram.naturalWidth, PNG_SCALE * diagram.naturalHeight);
  canvas.getContext("2d")?.drawImage(diagram, 0, 0, canvas.width, canvas.height);
  download(`${stem}.png`, await canvas.convertToBlob());
}

byId("share", HTMLElement).addEventListener("click", () => send({ type: "share" }));
byId("save-svg", HTMLElement).addEventListener("click", () => download(`${stem}.svg`, svg));
byId("save-png", HTMLElement).addEventListener("click", savePng);
for (const button of dialog.querySelectorAll("[data-ending]")) {
  const ending = /** @type {FileEnding} */ (button.getAttribute("data-ending"));
  button.addEventListener("click", () => submit(dialog, { type: "saveAs", ending }));
}

on("shared", (shared) => {
  stem = shared.stem;
  svg = new Blob([shared.svg], { type: "image/svg+xml" });
  URL.revokeObjectURL(diagram.src);
  diagram.src = URL.createObjectURL(svg);
  offerLink("position", shared.positionLink);
  offerLink("game", shared.gameLink);
  show(dialog);
});
