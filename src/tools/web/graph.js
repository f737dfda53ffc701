// Black's winning chance along a game, as a graph to click.

import { shape } from "./dom.js";

/**
 * @typedef {object} Plot
 * @property {{ kind: string, chances: (number | null)[] }[]} series Each has a chance from 0 to 1, or null, for
 *   every position. `kind` is its class in graph.css: `area` for the only one, or `first` and `second`.
 * @property {number[]} [marked] The positions after mistakes.
 * @property {number} [current]
 */

/** Keeps the dots at either end, and at 0 and 1, inside the frame. In percent. */
const INSET = { x: 1.5, y: 6 };

export class Graph {
  #svg;
  #last = 0;

  /**
   * @param {SVGSVGElement} svg It takes whatever size the page gives it.
   * @param {(position: number) => void} onPick
   */
  constructor(svg, onPick) {
    this.#svg = svg;
    svg.classList.add("graph");
    svg.setAttribute("viewBox", "0 0 100 100");
    svg.setAttribute("preserveAspectRatio", "none");
    const pick = (/** @type {PointerEvent} */ event) => {
      if (event.buttons !== 1) return;
      const box = svg.getBoundingClientRect();
      const share = ((100 * (event.clientX - box.left)) / box.width - INSET.x) / (100 - 2 * INSET.x);
      onPick(Math.round(Math.max(0, Math.min(1, share)) * this.#last));
    };
    svg.addEventListener("pointerdown", pick);
    svg.addEventListener("pointermove", pick);
  }

  /** @param {Plot} plot */
  draw({ series, marked = [], current }) {
    const svg = this.#svg;
    this.#last = Math.max(1, ...series.map(({ chances }) => chances.length)) - 1;
    const x = (/** @type {number} */ position) =>
      INSET.x + ((100 - 2 * INSET.x) * position) / (this.#last || 1);
    const y = (/** @type {number} */ chance) => INSET.y + (100 - 2 * INSET.y) * (1 - chance);
    // A stroke of no length with round ends stays a circle, however the graph is stretched.
    const dot = (/** @type {string} */ kind, /** @type {number} */ position) => {
      const chance = series[0]?.chances[position];
      if (typeof chance === "number")
        shape(svg, "path", { class: kind, d: `M${x(position)} ${y(chance)}h0` });
    };

    svg.replaceChildren();
    for (const { kind, chances } of series) {
      const spots = chances.flatMap((chance, position) =>
        chance === null ? [] : [[x(position), y(chance)]],
      );
      if (spots.length === 0) continue;
      const d = `M${spots.join("L")}`;
      if (kind === "area") {
        // Where the first and last positions have a value, the colours run on to the frame.
        if (chances[0] !== null) spots.unshift([0, spots[0][1]]);
        if (chances.at(-1) !== null) spots.push([100, spots[spots.length - 1][1]]);
        const [left, right, edge] = [spots[0][0], spots[spots.length - 1][0], `M${spots.join("L")}`];
        shape(svg, "path", { class: "for-white", d: `${edge}L${right} 0H${left}Z` });
        shape(svg, "path", { class: "for-black", d: `${edge}L${right} 100H${left}Z` });
      }
      shape(svg, "path", { class: `curve ${kind}`, d });
    }
    shape(svg, "path", { class: "even", d: "M0 50H100" });
    if (current !== undefined) shape(svg, "path", { class: "current", d: `M${x(current)} 0V100` });
    for (const position of marked) ["halo", "mistake"].forEach((kind) => dot(kind, position));
  }
}
