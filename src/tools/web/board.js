// A board in SVG. It draws what it is given, and knows no rules.

import { shape } from "./dom.js";
import { pointName, samePoint } from "./points.js";
import { UNIT, definePaints, drawWood } from "./wood.js";

/** @import { Color, Grid, Point } from "./points.js" */

/** @typedef {Point & { color: Color, label?: string | number | null }} Stone */
/**
 * Something shown on a point. `kind` is its class in board.css: `best`, `good`, `poor`, `mistake`, `forbidden`,
 * `better`, `label`, `variation`, `offer`, `hover` or `cursor`.
 * @typedef {Point & { kind: string, text?: string }} Mark
 */
/**
 * @typedef {object} Scene
 * @property {Grid} grid
 * @property {Stone[]} stones
 * @property {Point | null} [last] The stone just played.
 * @property {Point[] | null} [line] The stones that won.
 * @property {Mark[]} [marks]
 * @property {{ from: Point, to: Point } | null} [area] Opposite corners of the part that is open to play.
 */

const STONE_RADIUS = 47;

export class Board {
  #svg;
  #layers;
  /** What each layer shows now, so that a stream of new marks repaints no stones. @type {Map<string, string>} */
  #drawn = new Map();
  /** @type {Grid} */
  #grid = { width: 0, height: 0, rows: "top" };

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#svg = svg;
    svg.classList.add("board");
    definePaints(svg);
    const layer = () => shape(svg, "g");
    this.#layers = { wood: layer(), area: layer(), stones: layer(), marks: layer() };
  }

  /** @param {Scene} scene */
  draw({ grid, stones, last, line, marks = [], area }) {
    this.#grid = grid;
    this.#paint("wood", grid, (layer) => {
      const { x, y, width, height } = drawWood(layer, grid);
      this.#svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
      this.#svg.style.setProperty("--aspect", String(width / height));
    });
    this.#paint("area", area, (layer) => area && drawArea(layer, area.from, area.to));
    this.#paint("stones", [grid, stones, last, line], (layer) => {
      for (const { x, y } of stones) {
        shape(layer, "circle", { class: "shadow", cx: x * UNIT + 5, cy: y * UNIT + 8, r: STONE_RADIUS + 7 });
      }
      for (const stone of stones) {
        const wins = line?.some((point) => samePoint(point, stone));
        drawStone(this.#place(layer, stone, `stone ${stone.color}`), stone, samePoint(stone, last), wins);
      }
    });
    this.#paint("marks", [grid, marks], (layer) => {
      for (const mark of marks) drawMark(this.#place(layer, mark, `mark ${mark.kind}`), mark);
    });
  }

  /** From one line to the next, in pixels. */
  get spacing() {
    return UNIT * (this.#svg.getScreenCTM()?.a ?? 0);
  }

  /**
   * The point under the pointer, if any.
   * @param {MouseEvent} event
   * @returns {Point | null}
   */
  pointAt(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.#svg.getScreenCTM()?.inverse(),
    );
    const [x, y] = [at.x, at.y].map((value) => Math.floor(value / UNIT + 0.5));
    return x >= 0 && y >= 0 && x < this.#grid.width && y < this.#grid.height ? { x, y } : null;
  }

  /**
   * @param {"wood" | "area" | "stones" | "marks"} name
   * @param {unknown} content
   * @param {(layer: SVGElement) => unknown} draw
   */
  #paint(name, content, draw) {
    const key = JSON.stringify(content ?? null);
    if (this.#drawn.get(name) === key) return;
    this.#drawn.set(name, key);
    this.#layers[name].replaceChildren();
    draw(this.#layers[name]);
  }

  /**
   * @param {SVGElement} layer
   * @param {Point} point
   * @param {string} classes
   */
  #place(layer, point, classes) {
    const transform = `translate(${point.x * UNIT} ${point.y * UNIT})`;
    return shape(layer, "g", { class: classes, transform, "data-point": pointName(point, this.#grid) });
  }
}

/**
 * @param {SVGElement} group
 * @param {Stone} stone
 * @param {boolean} isLast
 * @param {boolean} [wins]
 */
function drawStone(group, stone, isLast, wins = false) {
  group.classList.toggle("last", isLast);
  group.classList.toggle("wins", wins);
  shape(group, "circle", { class: "body", r: STONE_RADIUS });
  const label = String(stone.label ?? "");
  if (label) shape(group, "text", { class: label.length > 2 && "long" }, label);
  else if (isLast) shape(group, "circle", { class: "dot", r: 13 });
}

/**
 * @param {SVGElement} group
 * @param {Mark} mark
 */
function drawMark(group, { kind, text = "" }) {
  if (kind === "forbidden") shape(group, "path", { d: "M-20-20 20 20M-20 20 20-20" });
  else if (kind === "cursor") shape(group, "rect", { x: -52, y: -52, width: 104, height: 104, rx: 18 });
  else shape(group, "circle", { r: STONE_RADIUS - 2 });
  if (text) shape(group, "text", { class: text.length > 3 && "long" }, text);
}

/**
 * @param {SVGElement} layer
 * @param {Point} from
 * @param {Point} to
 */
function drawArea(layer, from, to) {
  const [width, height] = [(to.x - from.x + 1) * UNIT, (to.y - from.y + 1) * UNIT];
  shape(layer, "rect", {
    class: "area",
    x: (from.x - 0.5) * UNIT,
    y: (from.y - 0.5) * UNIT,
    width,
    height,
    rx: 20,
  });
}
