// The graph of a reviewed game.

import { byId } from "../../web/dom.js";
import { Graph } from "../../web/graph.js";
import { on, send } from "./session.js";

const graph = new Graph(byId("graph", SVGSVGElement), (place) => send({ type: "goToReviewed", place }));

on("view", ({ review }) => {
  byId("judged", HTMLElement).hidden = !review;
  if (!review) return;
  const { chances, marked, current, verdict, summary } = review;
  graph.draw({ series: [{ kind: "area", chances }], marked, current: current ?? undefined });
  byId("verdict", HTMLElement).textContent = verdict;
  byId("summary", HTMLElement).textContent = summary;
});
