// What the user must know for as long as it holds: that nothing is stored, or that this tab has a copy.
// A game that is not stored is left only after a question.

import { byId } from "../../web/dom.js";
import { show } from "./forms.js";
import { on, send } from "./session.js";

const unkept = byId("unkept", HTMLElement);
const leaving = byId("leave-dialog", HTMLDialogElement);

/** @param {string | null} cause */
function showStoreFault(cause) {
  unkept.hidden = !cause;
  byId("unkept-cause", HTMLElement).textContent = cause;
  for (const part of document.querySelectorAll("[data-store]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-store") !== (cause ? "fails" : "works"));
  }
}

on("welcome", () => showStoreFault(null));
on("storeFault", ({ cause }) => showStoreFault(cause));
on("view", ({ isCopy, file }) => {
  byId("copied", HTMLElement).hidden = !isCopy;
  byId("leave-save", HTMLElement).onclick = () => send({ type: file ? "saveAll" : "save" });
});

on("confirmLeaving", () => {
  leaving.returnValue = "";
  show(leaving);
});
leaving.addEventListener("close", () => send({ type: "leave", agreed: leaving.returnValue === "leave" }));
addEventListener("beforeunload", (event) => unkept.hidden || event.preventDefault());
