// The service worker, which keeps the whole site for use with no network.
//
// A page names only files in folders whose names hold a hash of their contents. So a page of one
// version can never be given a file of another, and choosing a version is choosing a page.

/** @type {{version: string, pages: string[], hashes: Record<string, string>}} From build.py. */
const BUILD = JSON.parse("$build");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const OWN = `${ROOT} ${BUILD.version}`;
const ROUND = `${ROOT} round`;

worker.oninstall = (event) => event.waitUntil(install());
worker.onactivate = (event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "");
  const page = path.replace(/\.html$/, "") || "index";
  const kept = BUILD.pages.includes(page) ? pageNamed(page) : caches.match(ROOT + path);
  event.respondWith(kept.catch(() => undefined).then((found) => found ?? fetch(request)));
};

// A page says which version it is, and is told the newest.
worker.onmessage = (event) => {
  event.source?.postMessage(BUILD.version);
  event.waitUntil(mend(event));
};

/** The page is also told whether every file is kept. @param {ExtendableMessageEvent} event */
async function mend({ source, data }) {
  const isWhole = await keepAll().then(
    () => true,
    () => false,
  );
  source?.postMessage({ isWhole });
  if (isWhole && data === BUILD.version) await dropOlder();
}

async function install() {
  await keepAll();
  await worker.skipWaiting();
}

/** Fails unless every file is whole. It also mends a cache that the browser has cleared. */
async function keepAll() {
  const cache = await caches.open(OWN);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const keep = async (/** @type {string} */ path) => {
    const address = ROOT + path;
    const options = { integrity: BUILD.hashes[path] };
    const found =
      (await caches.match(address)) ??
      (await fetch(address, options).catch(() => fetch(address, { ...options, cache: "reload" })));
    await cache.put(address, found);
  };
  await Promise.all(
    Object.keys(BUILD.hashes)
      .filter((path) => !kept.has(ROOT + path))
      .map(keep),
  );
}

/** The version in which a round is open, if one is. */
async function versionInPlay() {
  return (await caches.match(ROOT, { cacheName: ROUND }))?.text();
}

/** @param {string} name */
async function pageNamed(name) {
  // A first visit keeps its packs at once, but no page of a version that was never installed.
  const pageOf = async (/** @type {string} */ version) =>
    (await caches.match(`${ROOT}${version}/${name}.page`)) ?? // 0.2.0 had a page for each name.
    caches.match(`${ROOT}${version}/index.page`);
  const page =
    (await pageOf((await versionInPlay()) ?? BUILD.version)) ?? (await pageOf(BUILD.version));
  return page && new Response(page.body, { headers: { "Content-Type": "text/html" } });
}

async function dropOlder() {
  const tabs = await worker.clients.matchAll();
  const { installing, waiting } = worker.registration;
  if (tabs.length > 1 || installing || waiting) return;
  const wanted = [OWN, ROUND, `${ROOT} ${await versionInPlay()}`];
  for (const name of await caches.keys())
    if (name.startsWith(`${ROOT} `) && !wanted.includes(name)) await caches.delete(name);
}
