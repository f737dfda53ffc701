// Elo against games played.

import { html, shape } from "../../web/dom.js";

/** @import { Result } from "./saved.js" */

const FRAME = { width: 640, height: 270, left: 44, right: 622, top: 8, bottom: 248 };

/** @param {number} series */
export function seriesColor(series) {
  return ["var(--accent)", "var(--second)"][series] ?? `oklch(62% 0.14 ${(series * 137.5 + 230) % 360})`;
}

/**
 * A line of this series' colour with its label.
 * @param {number} series
 * @param {(Node | string)[]} label
 */
export function keyEntry(series, ...label) {
  return html(
    "span",
    {},
    html("span", { class: "swatch", style: `color: ${seriesColor(series)}` }),
    ...label,
  );
}

/**
 * A handful of round numbers between the two.
 * @param {number} least
 * @param {number} most
 */
function ticks(least, most) {
  const rough = Math.max(1, (most - least) / 7);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, place) => (first + place) * step);
}

/**
 * @param {SVGSVGElement} svg
 * @param {Result["history"]} history At least one sample.
 */
export function drawElo(svg, history) {
  const { width, height, left, right, top, bottom } = FRAME;
  const [games, latest] = history[history.length - 1];
  // The first figures swing wildly, and may run off the graph rather than flatten the rest.
  const settled = history
    .filter(([played]) => played >= games / 5)
    .flatMap(([, estimates]) => estimates.flat());
  const values = [-10, 10, ...settled.filter((elo) => elo !== null)];
  const [least, most] = [1.1 * Math.min(...values), 1.1 * Math.max(...values)];
  const x = (/** @type {number} */ played) => left + ((right - left) * played) / games;
  const y = (/** @type {number} */ elo) =>
    top + (bottom - top) * Math.max(0, Math.min(1, (most - elo) / (most - least)));

  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const elo of ticks(least, most)) {
    shape(svg, "path", { class: elo === 0 ? "zero" : "rule", d: `M${left} ${y(elo)}H${right}` });
    shape(svg, "text", { x: left - 6, y: y(elo) + 4, "text-anchor": "end" }, `${elo > 0 ? "+" : ""}${elo}`);
  }
  for (const played of ticks(0, games)) {
    shape(svg, "text", { x: x(played), y: bottom + 16, "text-anchor": "middle" }, String(played));
  }
  for (const series of latest.keys()) {
    const spots = history.map(([played, estimates]) => {
      const [elo, low, high] = estimates[series];
      // An infinite Elo lies at the open end of its interval.
      const ends = [low ?? least, high ?? most];
      return [elo ?? ends[low === null ? 0 : 1], ...ends].map((value) => `${x(played)} ${y(value)}`);
    });
    const [trace, lower, upper] = [0, 1, 2].map((part) => spots.map((spot) => spot[part]));
    const group = shape(svg, "g", { style: `color: ${seriesColor(series)}` });
    shape(group, "path", { class: "band", d: `M${[...lower, ...upper.reverse()].join("L")}Z` });
    shape(group, "path", { class: "trace", d: `M${trace.join("L")}h0` });
  }
}
