// The engine. A worker takes no message while it searches, and shared memory needs headers that a plain file host
// does not send. Ending the worker would lose its tables. So each job comes with a lease, a `blob:` address that
// the search reads now and then, and that the page revokes to stop it.

import { Runner, initSync } from "./sente.js";

/** @import { Found, Order } from "./messages.js" */

const POLL_MS = 25;

/** @param {string} lease */
function isRevoked(lease) {
  const request = new XMLHttpRequest();
  request.open("GET", lease, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** @param {Found} found */
const tell = (found) => postMessage(found);

/**
 * @param {Runner} runner
 * @param {Order} order
 */
function work(runner, { id, json, leastMs, lease }) {
  const start = performance.now();
  let nextPoll = start;
  let isOver = false;
  function isStopped() {
    if (!isOver && performance.now() >= nextPoll) {
      isOver = isRevoked(lease);
      nextPoll = performance.now() + POLL_MS;
    }
    return isOver;
  }

  if (isStopped()) return tell({ id });
  const last = runner.run(json, { isStopped, found: (finding) => tell({ id, json: finding }) });
  if (isOver) return tell({ id });
  setTimeout(() => tell({ id, json: last }), start + leastMs - performance.now());
}

self.onmessage = ({ data: module }) => {
  initSync({ module });
  const runner = new Runner();
  self.onmessage = ({ data }) => work(runner, data);
};
