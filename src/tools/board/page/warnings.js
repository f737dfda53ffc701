// What the user must know for as long as it holds: that nothing is stored, or that this tab has a copy.

import { byId } from "../../web/dom.js";
import { on } from "./link.js";

/** @param {string | null} cause */
function showStoreFault(cause) {
  byId("unkept", HTMLElement).hidden = !cause;
  byId("unkept-cause", HTMLElement).textContent = cause;
  for (const part of document.querySelectorAll("[data-store]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-store") !== (cause ? "fails" : "works"));
  }
}

on("welcome", () => showStoreFault(null));
on("storeFault", ({ cause }) => showStoreFault(cause));
on("view", ({ isCopy }) => (byId("copied", HTMLElement).hidden = !isCopy));
