// Points and their names.

/** @typedef {"black" | "white"} Color */
/** @typedef {{ x: number, y: number }} Point Counted from 0 at the top left. */
/** @typedef {{ width: number, height: number, rows: "top" | "bottom" }} Grid `rows` is the edge that has row 1. */

/** @param {number} x */
export const columnName = (x) => String.fromCharCode("a".charCodeAt(0) + x);

/**
 * @param {number} y
 * @param {Grid} grid
 */
export const rowName = (y, grid) => String(grid.rows === "top" ? y + 1 : grid.height - y);

/**
 * @param {Point | null} point Null for a pass.
 * @param {Grid} grid
 */
export const pointName = (point, grid) => (point ? columnName(point.x) + rowName(point.y, grid) : "pass");

/**
 * @param {Point | null | undefined} a
 * @param {Point | null | undefined} b
 */
export const samePoint = (a, b) => Boolean(a && b && a.x === b.x && a.y === b.y);

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opposite = (color) => (color === "black" ? "white" : "black");

/** @param {Color} color */
export const colorName = (color) => (color === "black" ? "Black" : "White");
