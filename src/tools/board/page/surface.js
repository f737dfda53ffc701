// The board itself: what stands on it, and the pointer and keys that play on it.

import { Board } from "../../web/board.js";
import { byId } from "../../web/dom.js";
import { opposite, pointName, samePoint } from "../../web/points.js";
import { isCurrent, on, send } from "./session.js";
import { brush } from "./setup.js";

/** @import { Mark, Stone } from "../../web/board.js" */
/** @import { Point } from "../../web/points.js" */
/** @import { Candidate, PointLabel, View } from "wire" */

/** A move that gives up more winning chance than this is shown as a poor one. */
const POOR = 0.1;
/** A finger cannot be sure of points that are fewer pixels apart than this. */
const FINGER = 32;
/** No more of a label fits on a point. */
const LABEL_LETTERS = 6;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const svg = byId("board", SVGSVGElement);
const board = new Board(svg);
const confirm = byId("confirm", HTMLButtonElement);
/** @type {View} */
let view;
/** @type {Candidate[]} */
let lines = [];
/** What the book has written on points. @type {PointLabel[]} */
let bookLabels = [];
/** Stones that were clicked, shown before the session has answered. @type {Stone[]} */
let pending = [];
/** The point under the pointer. @type {Point | null} */
let pointed = null;
/** The point that the keys have chosen, while the board has the focus. @type {Point | null} */
let cursor = null;
/** The first move of a line that is pointed at in the list. @type {Point | null} */
let listed = null;
/** The point that a finger has chosen, and has yet to confirm. @type {Point | null} */
let aimed = null;
let isTouch = false;

/**
 * @template {Point} P
 * @param {P[]} points
 * @param {Point | null} point
 */
const at = (points, point) => points.find((other) => samePoint(other, point));

/**
 * The stone that a click here would lay, going by what the session said of this position.
 * @param {Point | null} point
 * @returns {Stone | null}
 */
function stoneFor(point) {
  const { input, position, mode } = view;
  if (!point || !input?.lays || at([...position.stones, ...pending], point)) return null;
  if (mode === "setup") return { ...point, color: brush() };
  if (at(position.forbidden, point) || (input.only && !at(input.only, point))) return null;
  if (mode === "play" && pending.length > 0) return null;
  return { ...point, color: pending.length % 2 ? opposite(input.lays) : input.lays };
}

/** @returns {Mark[]} */
function bestMoves() {
  return lines.map(({ moves, chance, brief }, rank) => ({
    ...moves[0],
    kind: rank === 0 ? "best" : lines[0].chance - chance > POOR ? "poor" : "good",
    text: brief,
  }));
}

/** What the position has to say, with at most one mark on a point. */
function marks() {
  const { position, tree, review, input, hint, mode } = view;
  const as =
    (/** @type {string} */ kind, text = "") =>
    (/** @type {Point} */ point) => ({ text, ...point, kind });
  const next = tree.nodes.flatMap(({ parent, point }) => (parent === tree.cursor && point ? [point] : []));
  const isBad = tree.nodes.some(({ id, bad }) => bad && id === tree.cursor);
  /** @type {Mark[]} */
  const all = [
    ...position.forbidden.map(as("forbidden")),
    ...(hint ? [hint] : []).map(as("best", "!")),
    ...(input?.offers ?? []).map((point, index) => as("offer", String(index + 1))(point)),
    ...(mode === "study" && review?.better ? [review.better] : []).map(as("better", "✓")),
    ...bestMoves(),
  ];
  if (mode === "study") {
    all.push(
      ...tree.labels.map(as("label")),
      ...bookLabels.map(as("label")),
      ...(isBad && position.last ? [position.last] : []).map(as("mistake")),
      ...next.map(as("variation")),
    );
  }
  return all.filter((mark) => at(all, mark) === mark);
}

/** The square that holds the points open to an opening's stone. */
function area() {
  const points = view.input?.fenced ? view.input.only : null;
  if (!points) return null;
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { from: { x: Math.min(...xs), y: Math.min(...ys) }, to: { x: Math.max(...xs), y: Math.max(...ys) } };
}

function draw() {
  const { grid, turn, last, winningLine } = view.position;
  const chosen = listed ?? aimed ?? pointed ?? cursor;
  const line = pending.length > 0 ? null : lines.find(({ moves }) => samePoint(moves[0], chosen));
  const framed = aimed ?? cursor;
  const frame = framed ? [{ ...framed, kind: "cursor" }] : [];
  /** @type {Stone[]} */
  const stones = view.position.stones.map((stone) => ({
    ...stone,
    label: view.settings.numbers && !line ? stone.number : null,
  }));

  if (line) {
    const colors = [turn, opposite(turn)];
    stones.push(...line.moves.map((point, ply) => ({ ...point, color: colors[ply % 2], label: ply + 1 })));
    board.draw({ grid, stones, last: line.moves[0], marks: frame });
  } else if (pending.length > 0) {
    board.draw({ grid, stones: [...stones, ...pending], last: pending.at(-1), marks: frame });
  } else {
    const ghost = stoneFor(chosen);
    const hover = ghost ? [{ ...ghost, kind: `hover ${ghost.color}` }] : [];
    board.draw({
      grid,
      stones,
      last,
      line: winningLine,
      marks: [...hover, ...marks(), ...frame],
      area: area(),
    });
  }
  svg.classList.toggle("playable", Boolean(stoneFor(pointed) ?? at(view.input?.only ?? [], pointed)));
  svg.classList.toggle("aiming", Boolean(aimed));
  confirm.hidden = !aimed;
  if (aimed) confirm.textContent = `Confirm ${pointName(aimed, grid)}`;
}

/**
 * Plays a point as a click does. The session has the last word, and says why if it refuses.
 * @param {Point} point
 */
export function play(point) {
  const stone = stoneFor(point);
  if (view.mode === "setup") send({ type: "put", point, color: brush() });
  else if (!at([...view.position.stones, ...pending], point)) send({ type: "point", point });
  if (stone) pending.push(stone);
  listed = aimed = null;
  draw();
}

/**
 * Where the points are too close for a finger, the first touch only chooses one.
 * @param {Point | null} point
 */
function click(point) {
  const mustAim = isTouch && board.spacing < FINGER && view.input && !samePoint(point, aimed);
  if (point && !mustAim) return play(point);
  aimed = point;
  draw();
}

/**
 * Shows the line that begins with this move, or none.
 * @param {Point | null} point
 */
export function preview(point) {
  listed = point;
  draw();
}

/** @param {Point | null} point */
function moveCursor(point) {
  cursor = point;
  const { stones, forbidden, grid } = view.position;
  const content = at(stones, point)?.color ?? at(forbidden, point)?.text ?? "empty";
  byId("spoken", HTMLElement).textContent = point && `${pointName(point, grid)}, ${content}`;
  draw();
}

/** @param {Point | null} point */
function movePointer(point) {
  if (point === pointed || samePoint(point, pointed)) return;
  pointed = point;
  draw();
}

svg.addEventListener("pointermove", (event) =>
  movePointer(event.pointerType === "touch" ? null : board.pointAt(event)),
);
svg.addEventListener("pointerleave", () => movePointer(null));
svg.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));
svg.addEventListener("click", (event) => click(board.pointAt(event)));
confirm.addEventListener("click", () => aimed && play(aimed));
// A click must not take the focus, or the arrow keys would stop stepping through the game.
svg.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  svg.blur();
});
svg.addEventListener("focus", () => {
  const { last, grid } = view.position;
  moveCursor(last ?? { x: grid.width >> 1, y: grid.height >> 1 });
});
svg.addEventListener("blur", () => moveCursor(null));
svg.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  const { width, height } = view.position.grid;
  if (!cursor) return;
  if (arrow)
    moveCursor({ x: (cursor.x + arrow[0] + width) % width, y: (cursor.y + arrow[1] + height) % height });
  else if (event.key === "Enter" || event.key === " ") play(cursor);
  else if (event.key === "Escape") svg.blur();
  else return;
  event.preventDefault();
});

on("view", (next) => {
  if (!isCurrent(next) && pending.length > 0) return;
  if (
    aimed &&
    (next.revision !== view.revision || next.mode !== view.mode || next.position.text !== view.position.text)
  )
    aimed = null;
  view = next;
  lines = next.analysis?.lines ?? [];
  pending = [];
  draw();
});

on("explorer", ({ page }) => {
  const labels = (page?.labels ?? []).map((label) => ({
    ...label,
    text: [...(label.text || "▲")].slice(0, LABEL_LETTERS).join(""),
  }));
  if (labels.length + bookLabels.length === 0) return;
  bookLabels = labels;
  draw();
});

on("analysis", (analysis) => {
  lines = analysis.lines;
  draw();
});
