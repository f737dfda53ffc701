// The session, apart from the page so that a large file does not freeze it.

import { Tab, initSync } from "./sente.js";
import { store } from "./store.js";

/** @import { FromSession, ToSession } from "./messages.js" */
/** @import { Outbox } from "./sente.js" */

/** @type {ToSession[]} */
const inbox = [];
let wake = () => {};

/** @param {FromSession} message */
const send = (message) => postMessage(message);

/** @type {Outbox} */
const outbox = { send, work: (id, json, leastMs) => send({ id, json, leastMs }), rest: () => send(null) };

/** One message at a time, since the session waits for its store. */
async function run() {
  const tab = await Tab.open(outbox, store);
  for (;;) {
    const message = inbox.shift();
    if (message === undefined) {
      await tab.idle();
      if (inbox.length === 0) await new Promise((resolve) => (wake = () => resolve(null)));
    } else if (typeof message === "string") {
      await tab.command(message);
    } else if (message instanceof ArrayBuffer) {
      await tab.upload(new Uint8Array(message));
    } else {
      await tab.found(message.id, message.json);
    }
  }
}

self.onmessage = ({ data: module }) => {
  initSync({ module });
  self.onmessage = ({ data }) => {
    inbox.push(data);
    wake();
  };
  run().catch(reportError);
};
