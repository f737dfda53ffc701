// The explorer: the book's moves and games from the position on show.

import { byId, html, stoneIcon } from "../../web/dom.js";
import { colorName, opposite, pointName, samePoint } from "../../web/points.js";
import { read, show, submit } from "./forms.js";
import { on, send } from "./session.js";
import { play, preview } from "./surface.js";

/** @import { BookGame, BookOpinion, BookPage, BookRow, ExplorerView, Fifths, Results, View } from "wire" */

/** A part of a bar that is narrower than this has no room for its figure. */
const LEAST_SHARE_NAMED = 0.15;
const PATIENCE_MS = 3000;
const SCORES = { black: "1–0", draws: "½–½", white: "0–1", unknown: "?" };

const card = byId("explorer", HTMLElement);
const body = byId("book-page", HTMLElement);
const moves = byId("book-moves", HTMLElement);
const filter = byId("book-filter", HTMLFormElement);
const filterButton = byId("filter-games", HTMLButtonElement);
const commentButton = byId("book-comment", HTMLButtonElement);
const commentDialog = byId("book-comment-dialog", HTMLDialogElement);
const commentField = byId("book-comment-text", HTMLTextAreaElement);
const compact = new Intl.NumberFormat("en", { notation: "compact" });
const percent = new Intl.NumberFormat("en", { style: "percent" });
/** @type {View} */
let view;
/** @type {BookPage | null} */
let page = null;
let drawnGames = "";
let commentBefore = "";
let waiting = 0;

/** @param {Results} results */
const count = ({ black, draws, white, unknown }) => black + draws + white + unknown;
const isFiltered = () => Object.values(read(filter)).some(Boolean);

/**
 * Of a move's mirror images, the one that the record has already, so that a click makes no needless variation.
 * @param {BookRow["points"]} points
 */
function preferred(points) {
  const { nodes, cursor } = view.tree;
  const next = nodes.filter(({ parent }) => parent === cursor);
  return points.find((point) => next.some((node) => samePoint(node.point, point))) ?? points[0];
}

/** @param {BookOpinion} opinion */
const quoted = ({ source, verdict }) => `${source} says ${verdict}`;

/**
 * @param {string} id
 * @param {string | null | undefined | false} text Without any, the element is hidden.
 */
function say(id, text) {
  const element = byId(id, HTMLElement);
  element.hidden = !text;
  if (element.textContent !== (text || "")) element.textContent = text || "";
}

/**
 * The number of games, and a bar of those whose result is known.
 * @param {Results} results
 */
function gameCells(results) {
  const { black, draws, white, unknown } = results;
  const parts = Object.entries({ black, draws, white }).filter(([, games]) => games > 0);
  const spans = parts.map(([result, games]) => {
    const share = games / (black + draws + white);
    const span = html("span", { class: result }, share >= LEAST_SHARE_NAMED && percent.format(share));
    span.style.flexGrow = String(games);
    return span;
  });
  const words = `Black won ${black}, drawn ${draws}, white won ${white}${unknown ? `, unknown ${unknown}` : ""}`;
  return [
    html("span", { class: "count" }, compact.format(count(results))),
    html("span", { class: "results", role: "img", "aria-label": words, title: words }, ...spans),
  ];
}

/**
 * Rows outlive the moves in them, so that the pointer and the focus stay put as the book grows.
 * @param {number} rank
 */
function newRow(rank) {
  const row = html("button", { class: "book-row" });
  const point = () => (page?.moves[rank] ? preferred(page.moves[rank].points) : null);
  row.onclick = () => {
    const chosen = point();
    if (chosen) play(chosen);
  };
  row.onpointermove = row.onfocus = () => preview(point());
  row.onpointerleave = row.onblur = () => preview(null);
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {BookRow} move
 * @param {number} rank
 * @param {BookPage} shown
 */
function fillRow(row, { points, value, opinion, opening, comment, results }, rank, { fifths, labels }) {
  const name = pointName(preferred(points), view.position.grid);
  const mirrors = points
    .map((point) => pointName(point, view.position.grid))
    .filter((other) => other !== name);
  const label = labels.find((other) => samePoint(other, points[0]))?.text;
  const remark = [opening, label, opinion && quoted(opinion), comment].filter(Boolean).join(" · ");
  const isRanked = Boolean(fifths && rank < fifths.ranked);
  row.classList.toggle("unplayable", Boolean(fifths && isRanked && rank >= fifths.playable));
  row.title = [
    mirrors.length > 0 && `The same move as ${mirrors.join(", ")}`,
    value?.isShallow && "A deeper search has preferred other moves",
    remark,
  ]
    .filter(Boolean)
    .join("\n");
  row.classList.toggle("shallow", Boolean(value?.isShallow));
  row.style.setProperty("--chance", `${100 * (value?.line.chance ?? 0)}%`);
  row.replaceChildren(
    html("b", {}, isRanked ? html("small", {}, String(rank + 1)) : stoneIcon(view.position.turn), ` ${name}`),
    html("span", { class: value && "chance" }, value?.line.verdict),
    html("span", { class: "count faint" }, value && String(value.depth)),
    ...(count(results) > 0 ? gameCells(results) : []),
    ...(remark ? [html("span", { class: "aside" }, remark)] : []),
  );
}

/** @param {BookGame} game */
function gameRow({ id, names, event, year, result }) {
  const players = names.map((name) => name || "?").join(" – ");
  const row = html(
    "button",
    { class: "book-game", title: [players, event].filter(Boolean).join("\n") },
    html("span", {}, players),
    html("span", { class: "faint" }, event),
    html("span", { class: "faint" }, year ? String(year) : ""),
    html("span", { class: "results" }, html("span", { class: result }, SCORES[result])),
  );
  row.onclick = () => send({ type: "openBookGame", id });
  return row;
}

/** @param {Fifths} fifths */
function describeFifths({ ranked, playable, leastChance, isComplete }) {
  if (ranked === 0) return "No fifth move is ranked yet.";
  const number = `${isComplete ? "" : "at least "}${playable}`;
  return `Playable fifth moves, with ${percent.format(leastChance)} or more: ${number} (${ranked} ranked)`;
}

/** @param {BookPage} shown */
function showPage(shown) {
  const { verdict, opinion, comment, labels, results, games, fifths } = shown;
  const { turn, grid } = view.position;
  const unlisted = labels.filter(
    (label) => !shown.moves.some(({ points }) => points.some((point) => samePoint(point, label))),
  );
  const all = count(results);
  const hasFigures = shown.moves.length > 0 || all > 0;

  say("book-opinion", opinion && `Of ${opposite(turn)}'s last move, ${quoted(opinion)}`);
  say("book-text", comment);
  say("book-labels", unlisted.map((label) => `${pointName(label, grid)} ${label.text || "▲"}`).join(" · "));
  say("fifths-text", fifths && describeFifths(fifths));
  byId("fifths", HTMLElement).hidden = !fifths;
  byId("rank-fifths", HTMLElement).hidden = Boolean(fifths?.isComplete);

  byId("book-heads", HTMLElement).hidden = !hasFigures;
  while (moves.children.length > shown.moves.length) moves.lastElementChild?.remove();
  while (moves.children.length < shown.moves.length) moves.append(newRow(moves.children.length));
  moves.querySelectorAll("button").forEach((row, rank) => fillRow(row, shown.moves[rank], rank, shown));

  const total = byId("book-total", HTMLElement);
  total.hidden = all === 0;
  total.replaceChildren(html("b", {}, "All games"), ...gameCells(results));
  if (drawnGames !== JSON.stringify(games))
    byId("book-games", HTMLElement).replaceChildren(...games.map(gameRow));
  drawnGames = JSON.stringify(games);

  const alone = verdict ? `${colorName(turn)}: ${verdict}.` : "The book has no moves here yet.";
  const more = all > games.length && `And ${all - games.length} more, which a filter can find.`;
  say(
    "book-end",
    all === 0 && isFiltered() ? "No such game reached this position." : hasFigures ? more : alone,
  );
}

/** @param {ExplorerView} explorer */
function showWork({ work }) {
  const isBusy = work?.state === "growing" || work?.state === "adding";
  const part = byId("book-work", HTMLElement);
  part.hidden = !work;
  part.dataset.state = work?.state;
  say("book-work-title", work?.title);
  say("book-work-detail", work?.detail);
  say("stop-book", isBusy ? "Stop" : "Close");
  for (const button of card.querySelectorAll("[data-starts-work]")) {
    button.toggleAttribute(
      "disabled",
      isBusy || (button.hasAttribute("data-grows") && !(page && view.input)),
    );
  }
}

function sendFilter() {
  const { player, event, since, until } = read(filter);
  const year = (/** @type {string} */ text) => (/^\d{4}$/.test(text.trim()) ? Number(text) : null);
  send({ type: "filterGames", filter: { player, event, since: year(since), until: year(until) } });
}

for (const button of card.querySelectorAll("[data-grows]")) {
  button.addEventListener("click", () => send({ type: "growBook" }));
}
filter.addEventListener("input", sendFilter);
filter.addEventListener("submit", (event) => event.preventDefault());
// A filter that cannot be seen would be forgotten, so closing it clears it.
filterButton.addEventListener("click", () => {
  filter.hidden = !filter.hidden;
  filterButton.ariaPressed = String(!filter.hidden);
  if (!filter.hidden) return filter.querySelector("input")?.focus();
  filter.reset();
  sendFilter();
});
commentButton.addEventListener("click", () => {
  commentField.value = commentBefore = page?.comment ?? "";
  show(commentDialog);
});
commentDialog.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(commentDialog, { type: "commentInBook", before: commentBefore, after: commentField.value });
});

on("welcome", () => isFiltered() && sendFilter());
on("view", (next) => {
  if (next.table !== view?.table || next.position.text !== view?.position.text) body.scrollTop = 0;
  view = next;
  byId("opening", HTMLElement).textContent = view.opening;
});
on("explorer", (explorer) => {
  const { isWithheld, fault, wayBack } = explorer;
  const isOpen = view.settings.explore && !isWithheld;
  page = explorer.page;
  card.hidden = false;
  card.classList.toggle("open", isOpen);
  byId("withheld", HTMLElement).hidden = !(view.settings.explore && isWithheld);
  say("book-fault", fault && `${fault[0].toUpperCase()}${fault.slice(1)}.`);
  clearTimeout(waiting);
  const warn = () =>
    say("book-fault", "The book has not answered yet. Another program may be keeping it locked.");
  if (isOpen && !page && !fault && view.mode === "study" && !document.hidden)
    waiting = setTimeout(warn, PATIENCE_MS);
  const back = byId("way-back", HTMLButtonElement);
  back.hidden = wayBack === null;
  back.onclick = () => wayBack === null || send({ type: "reopen", table: wayBack });
  commentButton.disabled = !page;
  showWork(explorer);
  // The last position's rows stay for the moment that the book takes to answer, so that nothing flickers.
  body.classList.toggle("outdated", !page);
  body.hidden = !page && Boolean(fault);
  if (page) showPage(page);
});
