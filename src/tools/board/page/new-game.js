// The dialog that starts a game, from an empty board or from the position shown.

import { byId } from "../../web/dom.js";
import { fill, read, show, submit } from "./forms.js";
import { on } from "./session.js";

/** @import { GameOptions, View } from "wire" */

const dialog = byId("new-dialog", HTMLDialogElement);
const form = byId("new-form", HTMLFormElement);
const openings = byId("new-opening", HTMLSelectElement);
/** @type {View} */
let view;
let fromHere = false;

const isForRenju = (/** @type {string} */ opening) => opening !== "" && opening !== "swap2";

/** Shows only the fields that matter to what is chosen. */
function arrange() {
  const { opponent, opening } = read(form);
  /** @type {Record<string, boolean>} */
  const applies = {
    fresh: !fromHere,
    computer: Number(opponent) > 0,
    full: opponent === "5",
    opening: !fromHere && opponent !== "none",
  };
  for (const part of form.querySelectorAll("[data-if]")) {
    part.toggleAttribute("hidden", !applies[part.getAttribute("data-if") ?? ""]);
  }
  const bySeat = applies.opening && opening;
  byId("new-title", HTMLElement).textContent = fromHere ? "Play from this position" : "New game";
  byId("new-black", HTMLElement).textContent = bySeat ? "First" : "Black";
  byId("new-white", HTMLElement).textContent = bySeat ? "Second" : "White";
  byId("new-explanation", HTMLElement).textContent = openings.selectedOptions[0].getAttribute("data-story");
}

/** @param {boolean} here */
function ask(here) {
  fromHere = here;
  const { terms } = view.settings;
  fill(form, terms);
  if (here)
    fill(form, { side: view.position.turn, opponent: terms.opponent === "none" ? "3" : terms.opponent });
  arrange();
  show(dialog);
}

form.addEventListener("change", ({ target }) => {
  const { rule, opening } = read(form);
  if (isForRenju(opening) && rule !== "renju")
    fill(form, target === openings ? { rule: "renju" } : { opening: "" });
  arrange();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { opponent, seconds, side, rule, size, opening } = read(form);
  /** @type {GameOptions} */
  const terms = {
    opponent,
    rule,
    size,
    side: side === "white" ? side : "black",
    seconds: Number(seconds),
    opening: opening || null,
  };
  submit(dialog, { type: fromHere ? "playFromHere" : "newGame", terms });
});
byId("new", HTMLElement).addEventListener("click", () => ask(false));
byId("play-on", HTMLElement).addEventListener("click", () => ask(true));

on("view", (next) => {
  view = next;
  byId("play-on", HTMLButtonElement).disabled = next.refused.includes("playFromHere");
});
on("ask", () => ask(!view.refused.includes("playFromHere") && view.position.stones.length > 0));
