// Shows the screen for the address. A screen is a function that loads what it needs and returns its
// elements; whatever it starts, it ties to the signal, which aborts when the user moves on.

import { Topic } from "./lib/topic.js";
import { byId, fill } from "./ui/dom.js";
import { holdSecondTap } from "./ui/taps.js";
import { setTitle } from "./ui/title.js";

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

/** @type {Topic<void>} The address has changed. */
export const navigated = new Topic();

/** @type {{routes: [RegExp, Open][], missing: Open, fail: (error: unknown, signal: AbortSignal) => Screen}} */
let app;
let visit = new AbortController();
let scheduled = false;

/** @param {typeof app} options */
export function startRouter(options) {
  app = options;
  history.scrollRestoration = "manual"; // the browser would scroll before the screen has loaded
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
  keepHere("scroll", scrollY);
  history[replace || same ? "replaceState" : "pushState"](null, "", path);
  refresh();
}

/** @param {string} path the screen's new address, which it has already followed */
export function amendAddress(path) {
  history.replaceState(null, "", path);
  navigated.emit();
}

/**
 * Keep a value with this step of the history, for when Back returns to it.
 * @param {string} key
 * @param {number} value
 */
export function keepHere(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}

/** @type {(key: string) => number | undefined} */
export const keptHere = (key) => history.state?.[key];

/** @param {string} path */
export const isScreen = (path) => app.routes.some(([pattern]) => pattern.test(path));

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

  const screen = await load(signal).catch((error) => !signal.aborted && app.fail(error, signal));
  if (!screen || signal.aborted) return;
  if ("redirect" in screen) return navigate(screen.redirect, { replace: true });

  setTitle(screen.title);
  document.body.dataset.layout = screen.layout ?? "page";
  main.ariaBusy = "false";
  fill(main, screen.content);
  holdSecondTap(main);
  scrollTo(0, keptHere("scroll") ?? 0);
  const first = main.querySelector(".veil-content .primary") ?? main.querySelector("[autofocus]");
  (first instanceof HTMLElement ? first : main).focus({ preventScroll: true });
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const path = location.pathname.replace(/(.)\/$/, "$1");
  const [pattern, screen = app.missing] = app.routes.find(([pattern]) => pattern.test(path)) ?? [];
  return screen({ id: pattern?.exec(path)?.[1] ?? "", query: new URLSearchParams(location.search), signal });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.hash === "#main") {
    // Following it would count as a navigation, and open the screen again.
    event.preventDefault();
    byId("main").focus();
  } else if (link.origin === location.origin && isScreen(link.pathname)) {
    event.preventDefault();
    navigate(link.pathname + link.search);
  }
}
