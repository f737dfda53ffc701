// The page of a reviewed game.

import { Board } from "../web/board.js";
import { byId, html, pageData, reveal, stoneIcon } from "../web/dom.js";
import { Graph } from "../web/graph.js";
import { colorName, opposite, pointName } from "../web/points.js";
import { addStepper, stepped } from "../web/stepper.js";

/** @import { Mark, Stone } from "../web/board.js" */
/** @import { Color, Grid, Point } from "../web/points.js" */

/**
 * @typedef {object} Move
 * @property {Color} color
 * @property {Point | null} point Null for a pass.
 * @property {string} verdict Empty if the move was not judged.
 * @property {number | null} blackChance
 * @property {{ point: Point, verdict: string, line: Point[] } | null} alternative Its line starts with its point.
 * @property {string | null} mark
 */
/**
 * @typedef {object} Review
 * @property {[string, string]} names
 * @property {string} summary One line or more.
 * @property {Grid} grid
 * @property {Stone[]} setup
 * @property {Point[] | null} winningLine
 * @property {Move[]} moves
 */

const { names, summary, grid, setup, winningLine, moves } = /** @type {Review} */ (pageData());
const board = new Board(byId("board", SVGSVGElement));
const graph = new Graph(byId("graph", SVGSVGElement), show);
const rows = moves.map(row);
let shown = moves.length;

/** @param {Move} move */
function otherMove({ alternative }) {
  return alternative ? `${pointName(alternative.point, grid)} ${alternative.verdict}` : "";
}

/**
 * @param {Move} move
 * @param {number} index
 */
function row(move, index) {
  const alternative = html("td", {}, otherMove(move));
  alternative.onpointerenter = () => showAlternative(index);
  alternative.onpointerleave = drawPosition;
  const element = html(
    "tr",
    {},
    html("td", { class: "faint" }, String(index + 1)),
    html("td", {}, stoneIcon(move.color), ` ${pointName(move.point, grid)}`),
    html("td", {}, move.verdict),
    alternative,
    html("td", { class: "bad" }, move.mark),
  );
  element.onclick = () => show(index + 1);
  return element;
}

/**
 * @param {number} count
 * @param {boolean} numbered
 * @returns {Stone[]}
 */
function stonesAfter(count, numbered) {
  const played = moves
    .slice(0, count)
    .flatMap(({ point, color }, index) =>
      point ? [{ ...point, color, label: numbered ? index + 1 : null }] : [],
    );
  return [...setup, ...played];
}

/** @param {number} index */
function showAlternative(index) {
  const { color, alternative } = moves[index];
  if (!alternative) return;
  const line = alternative.line.map((point, ply) => ({
    ...point,
    color: ply % 2 ? opposite(color) : color,
    label: ply + 1,
  }));
  board.draw({ grid, stones: [...stonesAfter(index, false), ...line] });
}

/** What should have been played in the position shown, if the next move is a mistake. */
const betterMove = () => (moves.at(shown)?.mark ? moves[shown].alternative : null);

function drawPosition() {
  const move = moves[shown - 1];
  /** @type {Mark[]} */
  const marks = [];
  if (move?.mark && move.point) marks.push({ ...move.point, kind: "mistake" });
  const better = betterMove();
  if (better) marks.push({ ...better.point, kind: "better", text: "✓" });
  const line = shown === moves.length ? winningLine : null;
  board.draw({ grid, stones: stonesAfter(shown, true), last: move?.point, line, marks });
}

function status() {
  const move = moves[shown - 1];
  if (!move) return "The start. The arrow keys step through the game.";
  const played = `${shown}. ${colorName(move.color)} ${pointName(move.point, grid)}`;
  const advice = move.mark ? ` A ${move.mark}; better was ${otherMove(move)}.` : "";
  return `${played}${move.verdict && `: ${move.verdict}`}.${advice}`;
}

/** @param {number} count */
function show(count) {
  shown = Math.max(0, Math.min(moves.length, count));
  drawPosition();
  graph.draw({
    series: [
      { kind: "area", chances: [moves[0]?.blackChance ?? null, ...moves.map((move) => move.blackChance)] },
    ],
    marked: moves.flatMap((move, index) => (move.mark ? [index + 1] : [])),
    current: shown,
  });
  const advice = betterMove()
    ? ` For ${moves[shown].color}, ✓ ${otherMove(moves[shown])} is better than the next move.`
    : "";
  byId("status", HTMLElement).textContent = status() + advice;
  rows.forEach((element, index) => element.classList.toggle("current", index + 1 === shown));
  if (rows.length > 0) reveal(byId("list", HTMLElement), rows[Math.max(0, shown - 1)]);
}

const [black, white] = [names[0] || "Black", names[1] || "White"];
document.title = `${black} – ${white}`;
byId("players", HTMLElement).append(stoneIcon("black"), ` ${black} – `, stoneIcon("white"), ` ${white}`);
byId("summary", HTMLElement).textContent = summary;
byId("rows", HTMLElement).append(...rows);
addStepper(byId("stepper", HTMLElement), (step) => show(stepped(step, shown, moves.length)));
show(location.hash ? Number.parseInt(location.hash.slice(1)) || 0 : moves.length);
