// The page's address. One that holds a link opens it. After that its entry in the history names the tab's game,
// so that a reload, or a restarted server, finds it again.

import { kind } from "./host.js";
import { on, send, upload } from "./session.js";

/** Browsers refuse a page that changes its address as fast as a held key steps. */
const SETTLE_MS = 200;

/** @type {{ table: number, fragment: string } | null} */
let shown = null;
let settling = 0;

/**
 * A link for other people. It leaves out the query, which holds the server's secret.
 * @param {string} fragment
 */
export const linkTo = (fragment) => location.origin + location.pathname + fragment;

/** @returns {number | null} */
function namedTable() {
  return history.state?.table ?? (/^#\d{1,9}$/.test(location.hash) ? Number(location.hash.slice(1)) : null);
}

const holdsLink = () => namedTable() === null && !["", "#/"].includes(location.hash);

function openLink() {
  upload(new TextEncoder().encode(linkTo(location.hash)).buffer);
  send({ type: "open", name: null, options: {} });
}

function write() {
  if (!shown) return;
  history.replaceState({ table: shown.table }, "", location.pathname + location.search + shown.fragment);
}

// A browser drops the entry's state if the address changes while a reload is under way. The window's name lasts.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (arrival?.type === "reload" && /^\d{1,9}$/.test(window.name)) {
  history.replaceState({ table: Number(window.name) }, "");
}
window.name = "";

on("opened", () => (holdsLink() ? openLink() : send({ type: "join", table: namedTable() })));

addEventListener("popstate", () => {
  clearTimeout(settling);
  window.name = "";
  const table = namedTable();
  if (holdsLink() && location.hash !== shown?.fragment) openLink();
  else if (table !== null && table !== shown?.table) send({ type: "reopen", table });
  else write();
});

on("view", ({ table, position }) => {
  // The site's address is a link to the position. The server's has its secret, and must not invite sharing.
  const fragment = kind === "server" ? `#${table}` : position.stones.length > 0 ? position.link : "";
  shown = { table, fragment };
  window.name = String(table);
  clearTimeout(settling);
  if (history.state?.table !== table) write();
  else if (location.hash !== fragment) settling = setTimeout(write, SETTLE_MS);
});
