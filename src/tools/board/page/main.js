// The board's page. The session holds the game and knows the rules; each module here shows one part of
// the view that it sends, and turns what the user does into commands.

import { byId } from "../../web/dom.js";
import "./address.js";
import "./analysis.js";
import "./clicks.js";
import "./controls.js";
import "./explorer.js";
import "./files.js";
import { kind } from "./host.js";
import "./new-game.js";
import "./prompt.js";
import "./review.js";
import { connect, on } from "./session.js";
import "./settings.js";
import "./setup.js";
import "./share.js";
import "./surface.js";
import "./tree.js";
import "./warnings.js";

const app = byId("app", HTMLElement);
const gone = byId("gone", HTMLElement);
const loading = byId("loading", HTMLElement);

for (const part of document.querySelectorAll("[data-host]")) {
  part.toggleAttribute("hidden", part.getAttribute("data-host") !== kind);
}

on("view", (view) => {
  app.hidden = app.inert = false;
  gone.hidden = loading.hidden = true;
  app.dataset.mode = view.mode;
  for (const part of app.querySelectorAll("[data-modes]")) {
    part.classList.toggle("other-mode", !part.getAttribute("data-modes")?.includes(view.mode));
  }
});

on("gone", ({ cause }) => {
  app.inert = loading.hidden = true;
  byId("gone-cause", HTMLElement).textContent = cause ? `(${cause})` : "";
  gone.hidden = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
});

connect();
