// The match as the program wrote it into the page.

import { pageData } from "../../web/dom.js";

/** @import { Grid, Point } from "../../web/points.js" */

/** @typedef {[elo: number | null, least: number | null, most: number | null]} Estimate Null is infinite. */
/**
 * @typedef {object} Result
 * @property {string} heading
 * @property {string[][][]} tables Rows of cells, with the heading first.
 * @property {string[]} pairings
 * @property {string[]} details
 * @property {string[]} warnings
 * @property {[games: number, estimates: Estimate[]][]} history
 */
/** @typedef {[number: number, black: number, white: number, blackHalfPoints: number, remark: string | null]} ListRow */
/** @typedef {[ms: number, score: number | string | null, depth: number | null, line: string, text: string]} ThoughtRow */
/** @typedef {[moves: string, winningLine: string, thoughts: ThoughtRow[]]} GameRow */
/**
 * @typedef {object} Entry A game in the list.
 * @property {number} number
 * @property {number[]} engines Black, then white.
 * @property {number} blackHalfPoints
 * @property {string | null} remark
 * @property {() => GameRow} load
 */
/** @typedef {{ ms: number, score: number | string | null, depth: number | null, line: Point[], text: string }} Thought */
/** @typedef {{ point: Point, thought: Thought | null }} Move A move of the opening has no thought. */

export const { names, grid } = /** @type {{ names: string[], grid: Grid }} */ (pageData());

/** @param {string} kind */
const scripts = (kind) => [...document.querySelectorAll(`script.${kind}`)];

/**
 * @param {Element} script
 * @returns {unknown}
 */
const parse = (script) => JSON.parse(script.textContent ?? "");

export const result = /** @type {Result} */ (parse(scripts("result")[0]));

const batches = scripts("games");
/** @type {Entry[]} */
export const entries = scripts("list")
  .flatMap((script, batch) =>
    /** @type {ListRow[]} */ (parse(script)).map(([number, black, white, blackHalfPoints, remark], place) => {
      const load = () => /** @type {GameRow[]} */ (parse(batches[batch]))[place];
      return { number, engines: [black, white], blackHalfPoints, remark, load };
    }),
  )
  .sort((a, b) => a.number - b.number);

/** @param {string} text In pos notation. */
function points(text) {
  return [...text.matchAll(/([a-z])(\d+)/g)].map(([, column, row]) => ({
    x: column.charCodeAt(0) - "a".charCodeAt(0),
    y: Number(row) - 1,
  }));
}

/**
 * @param {Entry} entry
 * @returns {{ moves: Move[], winningLine: Point[] }}
 */
export function openGame(entry) {
  const [played, winningLine, rows] = entry.load();
  const thoughts = rows.map(([ms, score, depth, line, text]) => ({
    ms,
    score,
    depth,
    line: points(line),
    text,
  }));
  const moves = points(played).map((point, place, all) => ({
    point,
    thought: thoughts[place - all.length + thoughts.length] ?? null,
  }));
  return { moves, winningLine: points(winningLine) };
}
