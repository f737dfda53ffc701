// The page of a match.

import { byId, html } from "../../web/dom.js";
import { drawElo, keyEntry } from "./elo.js";
import { startList } from "./list.js";
import { entries, names, result } from "./saved.js";

/** @param {string[][]} rows */
function table([heading, ...rows]) {
  const line = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  return html(
    "table",
    {},
    html("thead", {}, line("th", heading)),
    html("tbody", {}, ...rows.map((row) => line("td", row))),
  );
}

document.title = names.length === 2 ? names.join(" against ") : `A match of ${names.length} engines`;
byId("title", HTMLElement).textContent = document.title;
byId("heading", HTMLElement).textContent = result.heading;
byId("tables", HTMLElement).append(...result.tables.map(table));
for (const part of /** @type {const} */ (["warnings", "pairings", "details"])) {
  byId(part, HTMLElement).append(...result[part].map((line) => html("p", {}, line)));
}

const key = byId("elo-key", HTMLElement);
if (result.history.length > 0) {
  drawElo(byId("elo", SVGSVGElement), result.history);
  const labels = names.length === 2 ? [`the lead of ${names[0]} over ${names[1]}`] : names;
  key.append(...labels.map((label, series) => keyEntry(series, label)));
} else {
  key.append("There are too few games for an Elo figure.");
}

byId("games", HTMLElement).hidden = entries.length === 0;
startList();
