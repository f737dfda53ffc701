// The list of best moves.

import { byId, html, stoneIcon } from "../../web/dom.js";
import { pointName } from "../../web/points.js";
import { on } from "./session.js";
import { play, preview } from "./surface.js";

/** @import { Analysis, Candidate, View } from "wire" */

const list = byId("lines", HTMLElement);
const compact = new Intl.NumberFormat("en", { notation: "compact" });
/** @type {View} */
let view;
/** @type {Candidate[]} */
let lines = [];

/**
 * Rows outlive the lines in them, so that the pointer and the focus stay put as the search deepens.
 * @param {number} rank
 */
function newRow(rank) {
  const row = html("button", { class: "line", "data-key": (rank + 1) % 10 });
  row.onclick = () => lines[rank] && play(lines[rank].moves[0]);
  row.onpointermove = row.onfocus = () => preview(lines[rank]?.moves[0] ?? null);
  row.onpointerleave = row.onblur = () => preview(null);
  return row;
}

/** @param {Analysis | null} analysis */
function effort(analysis) {
  if (!analysis) return !view.input ? "the game is over" : view.prompt?.busy ? "paused" : "";
  if (analysis.keptDepth) return `depth ${analysis.keptDepth} from the book · now at ${analysis.depth}`;
  return `depth ${analysis.depth} · ${compact.format(analysis.nodes)} positions${analysis.done ? " · done" : ""}`;
}

/** @param {Analysis | null} analysis */
function show(analysis) {
  const { settings, position } = view;
  lines = analysis?.lines ?? [];
  byId("effort", HTMLElement).textContent = effort(analysis);

  const count = settings.analyse ? settings.lines : 0;
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(newRow(list.children.length));
  list.querySelectorAll("button").forEach((row, rank) => {
    const line = lines.at(rank);
    row.classList.toggle("empty", !line);
    row.tabIndex = line ? 0 : -1;
    if (!line) return row.replaceChildren();
    const [first, ...rest] = line.moves.map((point) => pointName(point, position.grid));
    row.style.setProperty("--chance", `${100 * line.chance}%`);
    row.replaceChildren(
      html("b", {}, stoneIcon(position.turn), ` ${first}`),
      html("span", { class: "chance" }, line.verdict),
      html("span", { class: "clipped faint" }, rest.join(" ")),
    );
  });
}

on("view", (next) => {
  view = next;
  show(next.analysis);
});
on("analysis", show);
