// The moves with their variations, and the comment on the position shown.

import { byId, html, reveal, stoneIcon } from "../../web/dom.js";
import { pointName } from "../../web/points.js";
import { isCurrent, on, send } from "./session.js";

/** @import { Grid, Point } from "../../web/points.js" */
/** @import { TreeNode } from "wire" */

const list = byId("tree", HTMLElement);
const comment = byId("comment", HTMLTextAreaElement);
let drawn = "";
/** @type {TreeNode[]} */
let listed = [];
/** The moves to the position that the text in the comment field belongs to. @type {(Point | null)[]} */
let commented = [];

/**
 * The moves that lead to a node, by which the server knows it.
 * @param {number} id
 */
function movesTo(id) {
  const moves = [];
  for (let node = listed[id]; node.parent !== null; node = listed[node.parent]) moves.unshift(node.point);
  return moves;
}

/**
 * A comment among the moves, where its lines would otherwise run together.
 * @param {string} text
 */
const inline = (text) => html("span", { class: "remark" }, text.replaceAll(/\s*\n\s*/g, " · "));

/**
 * @param {TreeNode} node
 * @param {Grid} grid
 */
function move(node, grid) {
  const remark = [node.played && "(the game ended here)", node.comment].filter(Boolean).join(" ");
  const button = html(
    "button",
    { class: node.bad ? "move bad" : "move", "data-node": node.id, tabindex: -1 },
    html("small", {}, String(node.number)),
    stoneIcon(node.color),
    `${pointName(node.point, grid)}${node.bad ? "?" : ""}${node.more ? " …" : ""}`,
  );
  return remark ? [button, inline(remark)] : [button];
}

/**
 * Writes the moves as a book does: each variation follows the move that it would replace, or the end of the game.
 * @param {TreeNode[]} nodes
 * @param {Grid} grid
 */
function write(nodes, grid) {
  /** @type {Map<number | null, TreeNode[]>} */
  const children = new Map(nodes.map(({ id }) => [id, []]));
  for (const node of nodes) children.get(node.parent)?.push(node);

  /**
   * @param {HTMLElement} line
   * @param {TreeNode} from
   */
  function continueLine(line, from) {
    /** @type {TreeNode | undefined} */
    let node = from;
    while (node) {
      /** @type {TreeNode[]} */
      const others = [...(children.get(node.id) ?? [])];
      node = node.ends ? undefined : others.shift();
      if (node) line.append(...move(node, grid));
      for (const other of others) {
        const isStub = children.get(other.id)?.length === 0 && other.more;
        continueLine(
          line.appendChild(html("div", { class: isStub ? "branch stub" : "branch" }, ...move(other, grid))),
          other,
        );
      }
    }
  }
  list.replaceChildren(html("button", { class: "move", "data-node": nodes[0].id, tabindex: -1 }, "Start"));
  if (nodes[0].comment) list.append(inline(nodes[0].comment));
  continueLine(list, nodes[0]);
}

list.addEventListener("click", ({ target }) => {
  const node = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
  if (node) send({ type: "goTo", moves: movesTo(Number(node)) });
});
comment.addEventListener("input", () => send({ type: "comment", moves: commented, text: comment.value }));

on("view", (view) => {
  const { tree, position } = view;
  const content = JSON.stringify([tree.nodes, position.grid]);
  listed = tree.nodes;
  if (content !== drawn) write(tree.nodes, position.grid);
  drawn = content;

  const current = list.querySelector(`[data-node="${tree.cursor}"]`);
  if (current && !current.ariaCurrent) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current.setAttribute("aria-current", "true");
    // The other parts of the page may yet change how much room the list has.
    requestAnimationFrame(() => reveal(list, current));
  }
  if (!isCurrent(view)) return;
  if (comment.value !== tree.comment) comment.value = tree.comment;
  commented = movesTo(tree.cursor);
});
