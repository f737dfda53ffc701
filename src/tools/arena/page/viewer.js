// One game on the board, with what each engine thought of it.

import { Board } from "../../web/board.js";
import { byId, html, reveal, stoneIcon } from "../../web/dom.js";
import { Graph } from "../../web/graph.js";
import { pointName, samePoint } from "../../web/points.js";
import { addStepper, stepped } from "../../web/stepper.js";
import { keyEntry } from "./elo.js";
import { grid, names, openGame } from "./saved.js";

/** @import { Color, Point } from "../../web/points.js" */
/** @import { Entry, Move, Thought } from "./saved.js" */

/** Engines have units of their own. This many are three quarters of the way up the graph. */
const SCORE_SCALE = 300;

const board = new Board(byId("board", SVGSVGElement));
const graph = new Graph(byId("graph", SVGSVGElement), show);
/** @type {ReturnType<typeof openGame>} */
let game = { moves: [], winningLine: [] };
/** The series of black and of white. Of any two engines, each keeps its colour from game to game. */
let seriesOf = [0, 1];
let shown = 0;

/**
 * @param {number} place
 * @returns {Color}
 */
const colorAt = (place) => (place % 2 ? "white" : "black");

/** @param {Thought["score"]} score */
const scoreText = (score) => (typeof score === "number" && score > 0 ? `+${score}` : String(score ?? ""));

/** @param {Thought} thought */
const words = ({ line, text }) => text || line.map((point) => pointName(point, grid)).join(" ");

/**
 * From 0 to 1, where higher is better for black.
 * @param {Move} move
 * @param {number} place
 */
function height({ thought }, place) {
  const score = thought?.score ?? null;
  if (score === null) return null;
  const own = typeof score === "string" ? Number(score[0] !== "-") : 1 / (1 + 3 ** (-score / SCORE_SCALE));
  return colorAt(place) === "black" ? own : 1 - own;
}

/** @param {number} count */
function stonesAfter(count) {
  return game.moves.slice(0, count).map(({ point }, place) => ({ ...point, color: colorAt(place) }));
}

/**
 * Shows the line that the engine expected, unless it counts its points in some other way than we do.
 * @param {number} place
 */
function drawLine(place) {
  const { point, thought } = game.moves[place];
  if (!thought || !samePoint(thought.line[0], point)) return;
  const isOnBoard = (/** @type {Point} */ { x, y }) => x < grid.width && y < grid.height;
  const line = thought.line.map((next, ply) => ({ ...next, color: colorAt(place + ply), label: ply + 1 }));
  board.draw({ grid, stones: [...stonesAfter(place), ...line.filter(isOnBoard)] });
}

function drawPosition() {
  const stones = stonesAfter(shown).map((stone, place) => ({ ...stone, label: place + 1 }));
  const line = shown === game.moves.length ? game.winningLine : null;
  board.draw({ grid, stones, last: game.moves[shown - 1]?.point, line });
}

/**
 * @param {Move} move
 * @param {number} place
 */
function row({ point, thought }, place) {
  const line = html("td", { class: "clipped faint" }, thought && words(thought));
  line.onpointerenter = () => drawLine(place);
  line.onpointerleave = drawPosition;
  const figures = [scoreText(thought?.score ?? null), thought?.depth, thought?.ms];
  const element = html(
    "tr",
    {},
    html("td", { class: "faint" }, String(place + 1)),
    html("td", {}, stoneIcon(colorAt(place)), ` ${pointName(point, grid)}`),
    ...figures.map((figure) => html("td", {}, String(figure ?? ""))),
    line,
  );
  element.onclick = () => show(place + 1);
  return element;
}

function status() {
  const move = game.moves[shown - 1];
  if (!move) return "The arrow keys step through the game, and up and down go to another.";
  const played = `${shown}. ${pointName(move.point, grid)}`;
  if (!move.thought) return played;
  const { score, depth, ms } = move.thought;
  const figures = [
    score !== null && `score ${scoreText(score)}`,
    depth !== null && `depth ${depth}`,
    `${ms} ms`,
  ];
  return `${played}: ${figures.filter(Boolean).join(", ")}\n${words(move.thought)}`;
}

/** @param {number} count */
function show(count) {
  shown = count;
  drawPosition();
  const series = seriesOf.map((number, side) => ({
    kind: ["first", "second"][number],
    chances: [null, ...game.moves.map((move, place) => (place % 2 === side ? height(move, place) : null))],
  }));
  graph.draw({ series, current: shown });
  byId("status", HTMLElement).textContent = status();
  const rows = [...byId("move-rows", HTMLElement).children];
  rows.forEach((element, place) => element.classList.toggle("current", place + 1 === shown));
  if (rows.length > 0) reveal(byId("moves", HTMLElement), rows[Math.max(0, shown - 1)]);
}

/** @param {Entry} entry */
export function view(entry) {
  game = openGame(entry);
  seriesOf = entry.engines[0] < entry.engines[1] ? [0, 1] : [1, 0];
  const [black, white] = entry.engines.map((engine) => names[engine]);
  const outcome = [`${white} wins`, "A draw", `${black} wins`][entry.blackHalfPoints];
  byId("game-title", HTMLElement).textContent = `Game ${entry.number}`;
  byId("ending", HTMLElement).textContent = `${outcome}. ${entry.remark ?? ""}`;
  byId("players", HTMLElement).replaceChildren(
    keyEntry(seriesOf[0], stoneIcon("black"), ` ${black}`),
    keyEntry(seriesOf[1], stoneIcon("white"), ` ${white}`),
    html("span", { class: "faint" }, "up is good for black"),
  );
  byId("move-rows", HTMLElement).replaceChildren(...game.moves.map(row));
  show(game.moves.length);
}

addStepper(byId("stepper", HTMLElement), (step) => show(stepped(step, shown, game.moves.length)));
