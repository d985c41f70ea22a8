// Shows the screen for the address. A screen is a function that loads what it needs and returns its
// elements; whatever it starts, it ties to the signal, which aborts when the user moves on.

import { Topic } from "./lib/topic.js";
import { byId, fill } from "./ui/dom.js";

/**
 * @typedef {object} Visit
 * @property {string} id the part of the path that names something, if there is one
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal
 */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement} content
 * @property {"page" | "play" | "duel"} [layout] the last two fill the window and never scroll
 */

/** @typedef {(visit: Visit) => Promise<Screen | {redirect: string}>} Open */

/** @type {Topic<void>} */
export const navigated = new Topic();

/** @type {{routes: [RegExp, Open][], fail: (error: unknown, signal: AbortSignal) => Screen}} */
let app;
let visit = new AbortController();
let scheduled = false;

/** @param {typeof app} options */
export function startRouter(options) {
  app = options;
  addEventListener("popstate", refresh);
  addEventListener("click", followLink);
  refresh();
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} [options] `replace` leaves no step for Back
 */
export function navigate(path, { replace = false } = {}) {
  const same = path === location.pathname + location.search;
  history[replace || same ? "replaceState" : "pushState"](null, "", path);
  refresh();
}

/** Open the present address afresh. Several calls in a row open it once. */
export function refresh() {
  if (!scheduled) queueMicrotask(open);
  scheduled = true;
}

async function open() {
  scheduled = false;
  visit.abort();
  const { signal } = (visit = new AbortController());
  const main = byId("main");
  main.ariaBusy = "true";
  navigated.emit();

  const screen = await load(signal).catch((error) => app.fail(error, signal));
  if (signal.aborted) return;
  if ("redirect" in screen) return navigate(screen.redirect, { replace: true });

  document.title = `${screen.title} · duel2048`;
  document.body.dataset.layout = screen.layout ?? "page";
  main.ariaBusy = "false";
  fill(main, screen.content);
  scrollTo(0, 0);
  const first = main.querySelector(".veil .primary") ?? main.querySelector("[autofocus]");
  (first instanceof HTMLElement ? first : main).focus({ preventScroll: true });
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const path = location.pathname.replace(/(.)\/$/, "$1");
  for (const [pattern, screen] of app.routes) {
    const match = pattern.exec(path);
    if (match) return screen({ id: match[1] ?? "", query: new URLSearchParams(location.search), signal });
  }
  return { redirect: "/" };
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.hash === "#main") {
    // Following it would count as a navigation, and open the screen again.
    event.preventDefault();
    byId("main").focus();
  } else if (link.origin === location.origin && app.routes.some(([pattern]) => pattern.test(link.pathname))) {
    event.preventDefault();
    navigate(link.pathname + link.search);
  }
}
