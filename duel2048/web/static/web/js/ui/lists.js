/** @import { Page } from "../api/types" */
/** @import { Child } from "./dom.js" */
import { api } from "../api/http.js";
import { button } from "./buttons.js";
import { h } from "./dom.js";

/**
 * One of the API's lists, with a button for its next page.
 * @template T
 * @param {Page<T>} page
 * @param {(item: T) => HTMLLIElement} row
 * @param {string} whenEmpty
 */
export function pagedList({ results, next }, row, whenEmpty) {
  if (!results.length) return h("p", { class: "empty" }, whenEmpty);
  const rows = h("ul", { class: "rows" }, ...results.map(row));
  const more = button("Show more", showMore, { tone: "quiet" });
  more.hidden = !next;

  async function showMore() {
    if (!next) return;
    /** @type {Page<T>} */
    const page = await api("GET", next);
    const added = page.results.map(row);
    rows.append(...added);
    added[0]?.querySelector("a")?.focus({ preventScroll: true });
    next = page.next;
    more.hidden = !next;
  }

  return h("div", { class: "list" }, rows, more);
}

/** @type {(main: Child, detail: Child) => HTMLElement} A row's widest part. */
export const rowText = (main, detail) =>
  h("div", { class: "row-text" }, h("strong", {}, main), h("small", {}, detail));

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const section = (title, ...content) => h("section", { class: "card" }, h("h2", {}, title), ...content);

/**
 * A labelled figure, for a `dl` of class `stats`.
 * @param {string} label
 * @param {Child} value
 */
export const stat = (label, value) => h("div", { class: "stat" }, h("dt", {}, label), h("dd", {}, value));
