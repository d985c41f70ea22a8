/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";

/** @type {(rows: HTMLLIElement[], whenEmpty: string) => HTMLElement} */
export const list = (rows, whenEmpty) =>
  rows.length ? h("ul", { class: "rows" }, ...rows) : h("p", { class: "empty" }, whenEmpty);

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
