// Games and settings in IndexedDB. `times` has the time at which each workbook was written, by its number.
// `texts` has each part by [number, name], and the settings.

const SETTINGS = "settings";
/** A reloaded page can be back before its old session has let go, so a lock is tried for a moment. */
const LOCK_TRIES = 25;
const LOCK_PAUSE_MS = 20;

/** @type {IDBDatabase | null} */
let database = null;
/** Each workbook's time as this tab last read or wrote it. @type {Map<number, number>} */
const knownTimes = new Map();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open() {
  const request = indexedDB.open("sente", 1);
  request.onupgradeneeded = () =>
    ["times", "texts"].forEach((name) => request.result.createObjectStore(name));
  return result(request);
}

/**
 * The browser's error in the user's words.
 * @param {unknown} error
 * @returns {never}
 */
function refuse(error) {
  if (!(error instanceof DOMException)) throw error;
  const isFull = error.name === "QuotaExceededError";
  throw new Error(
    isFull ? "the browser's storage is full" : `the browser refuses to store it (${error.name})`,
  );
}

/**
 * Does all of the work or none of it.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(times: IDBObjectStore, texts: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  try {
    database ??= await open();
    // It is closed when the user clears the site's data, and must not be in the way of a later release.
    database.onclose = database.onversionchange = disconnect;
    const transaction = database.transaction(["times", "texts"], mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = work(transaction.objectStore("times"), transaction.objectStore("texts"));
    return (await Promise.all([worked, committed]))[0];
  } catch (error) {
    disconnect();
    return refuse(error);
  }
}

function disconnect() {
  database?.close();
  database = null;
}

/**
 * @param {IDBObjectStore} from
 * @param {IDBKeyRange} [range]
 */
async function entries(from, range) {
  const [keys, values] = await Promise.all([result(from.getAllKeys(range)), result(from.getAll(range))]);
  return keys.map((key, index) => ({ key, value: values[index] }));
}

/**
 * @param {number} table
 * @returns {Promise<(() => void) | null>}
 */
function tryLock(table) {
  return new Promise((resolve, reject) => {
    const hold = (/** @type {Lock | null} */ lock) =>
      lock ? new Promise((release) => resolve(() => release(null))) : resolve(null);
    navigator.locks.request(`sente ${table}`, { ifAvailable: true }, hold).catch(reject);
  });
}

/** @type {import("./sente.js").Store} */
export const store = {
  async tables() {
    const all = await transact("readonly", (times) => entries(times));
    return all.sort((a, b) => b.value - a.value).map(({ key, value }) => [Number(key), value]);
  },

  part: (table, name) => transact("readonly", (_, texts) => result(texts.get([table, name]))),

  parts: (table) =>
    transact("readonly", async (times, texts) => {
      knownTimes.set(table, await result(times.get(table)));
      const parts = await entries(texts, IDBKeyRange.bound([table], [table + 1]));
      return parts.map(({ key, value }) => [/** @type {string[]} */ (key)[1], value]);
    }),

  // Only the parts that have changed are given, so the others must be as this tab knows them.
  async keep(table, names, contents) {
    const written = await transact("readwrite", async (times, texts) => {
      const stored = await result(times.get(table));
      if (stored === undefined && knownTimes.delete(table))
        throw new Error("the browser's storage was cleared");
      if (stored !== knownTimes.get(table)) return null;
      const time = Math.max(Date.now(), (stored ?? 0) + 1);
      names.forEach((name, index) => texts.put(contents[index], [table, name]));
      times.put(time, table);
      return time;
    });
    if (written !== null) knownTimes.set(table, written);
    return written !== null;
  },

  async lock(table) {
    // There are none over plain HTTP. A tab then learns of the other when it writes.
    if (!navigator.locks) return () => {};
    for (let tries = 0; tries < LOCK_TRIES; tries++) {
      const release = await tryLock(table).catch(refuse);
      if (release) return release;
      await new Promise((resolve) => setTimeout(resolve, LOCK_PAUSE_MS));
    }
    return null;
  },

  settings: () => transact("readonly", (_, texts) => result(texts.get(SETTINGS))),

  keepSettings: (text) => transact("readwrite", async (_, texts) => void texts.put(text, SETTINGS)),
};
