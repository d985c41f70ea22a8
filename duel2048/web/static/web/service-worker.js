// Shows a page of our own when the server is out of reach. It keeps nothing else, so no stale client can
// outlive an upgrade.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = "duel2048-offline";
const PAGE = "/offline";
const PARTS = [
  "offline.js",
  "css/theme.css",
  "css/shell.css",
  "css/controls.css",
  "fonts/outfit.woff2",
  "icons/icon.svg",
].map((path) => `/static/web/${path}`);

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([PAGE, ...PARTS])));
  worker.skipWaiting();
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const fallback = request.mode === "navigate" ? PAGE : PARTS.find((part) => part === pathname);
  if (!fallback || request.method !== "GET") return;
  event.respondWith(fetch(request).catch(async () => (await caches.match(fallback)) ?? Response.error()));
});
