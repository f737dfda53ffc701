// The controls for setting up a position.

import { byId } from "../../web/dom.js";
import { fill, read } from "./forms.js";
import { isCurrent, on, send } from "./session.js";

const form = byId("setup", HTMLFormElement);

/** The colour that a click puts down. */
export const brush = () => (read(form).brush === "white" ? "white" : "black");

form.addEventListener("change", () => {
  const { turn, rule } = read(form);
  send({ type: "arrange", turn: turn === "white" ? turn : "black", rule });
});

on("view", (view) => isCurrent(view) && fill(form, { turn: view.position.turn, rule: view.position.rule }));
