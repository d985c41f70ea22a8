// Short messages that float over any screen.

/** @import { Child } from "./dom.js" */
import { ApiError } from "../api/errors.js";
import { byId, h } from "./dom.js";
import { inWords, isCancelled } from "./refusals.js";

const TOAST_MS = 5000;

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Show a notice until it is cleared, in place of any other of its kind.
 * @param {"connection" | "moderators" | "progress" | "toast"} kind
 * @param {...Child} content
 */
export function notify(kind, ...content) {
  const notice = h("div", { class: "notice", "data-kind": kind }, ...content);
  if (shown.get(kind)?.isEqualNode(notice)) return;
  clearNotice(kind);
  shown.set(kind, notice);
  byId("notices").append(notice);
}

/** @param {string} kind */
export function clearNotice(kind) {
  shown.get(kind)?.remove();
  shown.delete(kind);
}

let toastTimer = 0;

/** @param {...Child} content */
export function toast(...content) {
  notify("toast", ...content);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => clearNotice("toast"), TOAST_MS);
}

/**
 * Tell the user why the server refused something. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function complain(error) {
  if (isCancelled(error)) return;
  if (!(error instanceof ApiError)) throw error;
  toast(inWords(error));
}
