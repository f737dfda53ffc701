// The list of games, a page at a time however many there are.

import { byId, html, reveal } from "../../web/dom.js";
import { isShortcut } from "../../web/stepper.js";
import { entries, names } from "./saved.js";
import { view } from "./viewer.js";

/** @import { Entry } from "./saved.js" */

const PAGE_GAMES = 100;
/**
 * Each is given a game and the half points of the chosen engine in it, or else black's.
 * @type {Record<string, (entry: Entry, halfPoints: number) => boolean | undefined>}
 */
const KINDS = {
  "All games": () => true,
  Won: (_, halfPoints) => halfPoints === 2,
  Drawn: (_, halfPoints) => halfPoints === 1,
  Lost: (_, halfPoints) => halfPoints === 0,
  Forfeits: ({ remark }) => remark?.startsWith("Forfeit"),
  Adjudicated: ({ remark }) => remark?.startsWith("Adjudicated"),
};

const [engineChoice, kindChoice] = ["engine", "kind"].map((id) => byId(id, HTMLSelectElement));
const [earlier, later] = ["earlier", "later"].map((id) => byId(id, HTMLButtonElement));
let listed = entries;
let chosen = 0;

/** Builds of one engine are told apart by the ends of their names, so the words that begin them all are left out. */
const shortNames = names.map((name) => {
  const starts = [...name.matchAll(/[-_ ](?=.)/g)].map(({ index }) => name.slice(0, index + 1));
  const shared = starts.findLast((start) => names.every((other) => other.startsWith(start)));
  return shared ? `…${name.slice(shared.length)}` : name;
});

/**
 * @param {Entry} entry
 * @param {number} place
 */
function row({ number, engines, blackHalfPoints, remark }, place) {
  const player = (/** @type {number} */ engine, /** @type {number} */ side) => {
    const hasWon = blackHalfPoints === 2 - 2 * side;
    return html("td", { class: hasWon ? "name winner" : "name", title: names[engine] }, shortNames[engine]);
  };
  const score = ["0–1", "½–½", "1–0"][blackHalfPoints] + (remark ? " *" : "");
  const element = html(
    "tr",
    { class: place === chosen && "current" },
    html("td", { class: "faint" }, String(number)),
    ...engines.map(player),
    html("td", { class: remark?.startsWith("Forfeit") && "bad", title: remark }, score),
  );
  element.onclick = () => choose(place);
  return element;
}

/** @param {number} place */
function choose(place) {
  chosen = Math.max(0, Math.min(listed.length - 1, place));
  const first = chosen - (chosen % PAGE_GAMES);
  const rows = listed.slice(first, first + PAGE_GAMES).map((entry, offset) => row(entry, first + offset));
  const range = `${first + 1} to ${first + rows.length} of ${listed.length}`;
  byId("game-rows", HTMLElement).replaceChildren(...rows);
  byId("range", HTMLElement).textContent = rows.length > 0 ? range : "No such games";
  earlier.disabled = first === 0;
  later.disabled = first + PAGE_GAMES >= listed.length;
  if (rows.length === 0) return;
  reveal(byId("list", HTMLElement), rows[chosen - first]);
  view(listed[chosen]);
  history.replaceState(null, "", `#${listed[chosen].number}`);
}

function filter() {
  listed = entries.filter((entry) => {
    const side = engineChoice.value ? entry.engines.indexOf(Number(engineChoice.value)) : 0;
    const halfPoints = side === 0 ? entry.blackHalfPoints : 2 - entry.blackHalfPoints;
    return side >= 0 && KINDS[kindChoice.value](entry, halfPoints);
  });
  choose(0);
}

/**
 * Shows the game with this number, or the first one after it.
 * @param {number} number
 */
function goTo(number) {
  engineChoice.selectedIndex = kindChoice.selectedIndex = 0;
  listed = entries;
  choose(entries.filter((entry) => entry.number < number).length);
}

export function startList() {
  const number = byId("number", HTMLInputElement);
  const followAddress = () => goTo(Number(location.hash.slice(1)));
  engineChoice.append(...names.map((name, engine) => html("option", { value: engine }, name)));
  kindChoice.append(...Object.keys(KINDS).map((kind) => html("option", {}, kind)));
  engineChoice.onchange = kindChoice.onchange = filter;
  number.onchange = () => goTo(number.valueAsNumber);
  earlier.onclick = () => choose(chosen - (chosen % PAGE_GAMES) - PAGE_GAMES);
  later.onclick = () => choose(chosen - (chosen % PAGE_GAMES) + PAGE_GAMES);
  window.onhashchange = followAddress;
  document.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !isShortcut(event)) return;
    event.preventDefault();
    choose(chosen + step);
  });
  followAddress();
}
