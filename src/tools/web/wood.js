// The empty board: the wood, the lines and the coordinates, and the paints that stones use.

import { shape } from "./dom.js";
import { columnName, rowName } from "./points.js";

/** The distance between lines, in SVG units. */
export const UNIT = 100;
/** From the outer lines to the edge of the wood. */
const MARGIN = 105;
const COORDINATES_AT = 73;

/**
 * @param {SVGElement} parent
 * @param {string} id
 * @param {import("./dom.js").Attributes} geometry
 * @param {Record<number, string>} stops Colours by percentage.
 */
function gradient(parent, id, geometry, stops) {
  const element = shape(parent, "r" in geometry ? "radialGradient" : "linearGradient", { id, ...geometry });
  for (const [offset, color] of Object.entries(stops)) {
    shape(element, "stop", { offset: `${offset}%`, "stop-color": color });
  }
}

/** @param {SVGElement} parent */
export function definePaints(parent) {
  const defs = shape(parent, "defs");
  const lit = { cx: 0.36, cy: 0.3, r: 0.75 };
  gradient(defs, "slate", lit, { 0: "#6b6e73", 28: "#2c2e32", 100: "#08090a" });
  gradient(defs, "shell", lit, { 0: "#fff", 50: "#f4f2ec", 100: "#bdb9ae" });
  gradient(defs, "shadow", { r: 0.5 }, { 72: "#2a150090", 100: "#2a150000" });
  gradient(defs, "sheen", { x2: 1, y2: 1 }, { 0: "#fff6dc40", 45: "#fff6dc00", 100: "#5a2d0030" });
}

/**
 * Straight grain, as on quarter-sawn wood. Strokes are far cheaper to paint than a noise filter.
 * @param {SVGElement} parent
 * @param {number} width
 * @param {number} height
 */
function drawGrain(parent, width, height) {
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const scale = width / 1600;
  for (let x = 0; x < width; x += scale * (3 + 13 * random())) {
    const sway = (/** @type {number} */ phase) =>
      x + scale * (11 * Math.sin(x / scale / 260 + phase) + 4 * random());
    const isBand = random() < 0.1;
    shape(parent, "path", {
      d: `M${sway(0)} 0C${sway(2)} ${height / 3} ${sway(4.5)} ${(2 * height) / 3} ${sway(6)} ${height}`,
      "stroke-width": scale * (isBand ? 25 + 50 * random() : 1 + 3 * random()),
      "stroke-opacity": isBand ? 0.035 : 0.04 + 0.11 * random(),
    });
  }
}

/**
 * The points marked with a dot: the centre, if there is one, and one near each corner of a large board.
 * @param {import("./points.js").Grid} grid
 */
function stars({ width, height }) {
  const centre = width % 2 && height % 2 ? [[(width - 1) / 2, (height - 1) / 2]] : [];
  const corners = [3, width - 4].flatMap((x) => [3, height - 4].map((y) => [x, y]));
  return Math.min(width, height) >= 11 ? [...centre, ...corners] : centre;
}

/**
 * Fills `layer`, and returns the view box that holds it.
 * @param {SVGElement} layer
 * @param {import("./points.js").Grid} grid
 */
export function drawWood(layer, grid) {
  const [right, bottom] = [(grid.width - 1) * UNIT, (grid.height - 1) * UNIT];
  const slab = { x: -MARGIN, y: -MARGIN, width: right + 2 * MARGIN, height: bottom + 2 * MARGIN };
  shape(layer, "rect", { class: "wood", ...slab });
  drawGrain(shape(layer, "svg", { class: "grain", ...slab }), slab.width, slab.height);
  shape(layer, "rect", { class: "sheen", ...slab });

  const names = shape(layer, "g", { class: "coordinates", "aria-hidden": "true" });
  let lines = "";
  for (let x = 0; x < grid.width; x++) {
    lines += `M${x * UNIT} 0V${bottom}`;
    shape(names, "text", { x: x * UNIT, y: bottom + COORDINATES_AT }, columnName(x));
  }
  for (let y = 0; y < grid.height; y++) {
    lines += `M0 ${y * UNIT}H${right}`;
    shape(names, "text", { x: -COORDINATES_AT, y: y * UNIT }, rowName(y, grid));
  }
  shape(layer, "path", { class: "lines", d: lines });
  shape(layer, "rect", { class: "lines border", width: right, height: bottom });
  for (const [x, y] of stars(grid))
    shape(layer, "circle", { class: "star", cx: x * UNIT, cy: y * UNIT, r: 9 });
  return slab;
}
