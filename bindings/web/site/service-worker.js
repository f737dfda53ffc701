// Keeps the site's files for use offline. The build fills in the release, so each release has another script,
// which the browser installs at the next visit. The visit after that one gets the new page.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The folder of its files. */
const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ").map((name) => `${RELEASE}/${name}`);
const HOME = worker.registration.scope;
/** Another copy of the site may share the origin, and so the caches. */
const PREFIX = `sente ${HOME} `;
const CACHE = PREFIX + RELEASE;

/** A release is installed whole or not at all. */
async function install() {
  const page = await fetch(`${HOME}index.html`, { cache: "reload" });
  const text = await page.text();
  if (!text.includes(`"${RELEASE}/`)) throw new Error("the host has the page of another release");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // A new response, since one that the host has redirected cannot answer a visit.
  await cache.put(HOME, new Response(text, { headers: { "content-type": "text/html" } }));
  await worker.skipWaiting();
}

/** The release before this one stays, for the tabs that still run it. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = [HOME, `${HOME}index.html`].includes(origin + pathname);
  const kept = isPage
    ? caches.match(HOME, { cacheName: CACHE })
    : caches.match(request, { ignoreVary: true });
  return (await kept) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
