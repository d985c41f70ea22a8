// Parts of screens that are drawn from the API, and stay true.

/** @import { Page } from "../api/types" */
/** @import { Child } from "./dom.js" */
import { ApiError, isBusy, isPassing } from "../api/errors.js";
import { api } from "../api/http.js";
import { Present, stale } from "../api/present.js";
import { after } from "../lib/timers.js";
import { keepHere, keptHere, refresh } from "../router.js";
import { button } from "./buttons.js";
import { byId, fill, h } from "./dom.js";
import { list } from "./lists.js";
import { inWords, WAITING_FOR_ROOM } from "./refusals.js";
import { holdSecondTap } from "./taps.js";

const CONTROLS = "a, button";

/**
 * @typedef {object} Changes
 * @property {(event: any) => unknown} [changedBy] whether an event calls for another read
 * @property {number} [pollMs]
 */

/**
 * An element that is drawn again whenever a read gives something that looks different.
 * @template T
 * @param {{read: () => Promise<T>, draw: (value: T) => Child[]} & Changes} source
 * @param {AbortSignal} signal
 */
export async function livePart({ read, draw, changedBy, pollMs }, signal) {
  const element = h("div", { class: "part" });
  const present = new Present(read, signal);

  /** @param {T} value */
  function take(value) {
    const drawn = h("div", { class: "part" }, ...draw(value));
    if (drawn.isEqualNode(element)) return;
    const controls = () => [...element.querySelectorAll(CONTROLS)];
    const focused = controls().find((control) => control === document.activeElement);
    fill(element, ...drawn.childNodes);
    const same = focused && controls().find((control) => control.isEqualNode(focused));
    if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  }

  /** @param {object} event */
  const notice = (event) => changedBy?.(event) && present.refresh();
  const first = await present.read();
  take(first);
  // If what it showed has gone, the screen that stands in says why.
  present.follow({
    take,
    pollMs,
    refused: refresh,
    on: { duel: notice, invite: notice, game_changed: notice },
  });
  return { element, first, take, refresh: () => present.refresh() };
}

/**
 * One of the API's lists, with a button for its next page. Back returns to as many pages as were showing.
 * @template T
 * @param {{path: string, row: (item: T) => HTMLLIElement, whenEmpty: string} & Changes} source
 * @param {AbortSignal} signal
 */
export async function liveList({ path, row, whenEmpty, ...changes }, signal) {
  /** @typedef {Page<T> & {pages: number}} Pages */
  /** @type {(so: Pages) => Promise<Pages>} */
  async function extend({ results, next, pages }) {
    /** @type {Page<T>} */
    const page = await api("GET", next ?? path);
    return { results: [...results, ...page.results], next: page.next, pages: pages + 1 };
  }

  async function read() {
    let shown = await extend({ results: [], next: null, pages: 0 });
    while (shown.next && shown.pages < (keptHere(path) ?? 1)) shown = await extend(shown);
    return shown;
  }

  /** @param {Pages} shown */
  async function showMore(shown) {
    const longer = await extend(shown);
    if (signal.aborted) return;
    keepHere(path, longer.pages);
    part.take(longer);
    holdSecondTap(byId("main"));
    part.element
      .querySelectorAll("li")
      [shown.results.length]?.querySelector("a")
      ?.focus({ preventScroll: true });
  }

  /** @param {Pages} shown */
  const draw = (shown) => [
    list(shown.results.map(row), whenEmpty),
    shown.next && button("Show more", () => showMore(shown), { tone: "quiet" }),
  ];
  const part = await livePart({ read, draw, ...changes }, signal);
  return part;
}

/**
 * A place for a part that the screen does not wait for. If it can't be read, the place says so and offers to
 * try again.
 * @param {(signal: AbortSignal) => Promise<{element: HTMLElement}>} open
 * @param {AbortSignal} signal
 */
export function whenLoaded(open, signal) {
  const place = h("div", { class: "part" });
  let attempt = new AbortController();

  async function load() {
    attempt.abort();
    attempt = new AbortController();
    const until = AbortSignal.any([signal, attempt.signal]);
    fill(place, h("p", { class: "empty" }, "Loading…"));
    try {
      const { element } = await open(until);
      if (!until.aborted) fill(place, element);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (until.aborted) return;
      if (isPassing(error)) stale.on(load, until);
      if (isBusy(error)) {
        after(error.problem.retry_after_ms ?? 0, load, until);
        return fill(place, h("p", { class: "empty", role: "status" }, WAITING_FOR_ROOM));
      }
      fill(place, h("p", { class: "empty", role: "alert" }, inWords(error)), button("Try again", load));
    }
  }

  load();
  return place;
}
