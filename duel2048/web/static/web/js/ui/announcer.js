// Words for screen readers.

import { byId, fill, h } from "./dom.js";

// Fast play would otherwise queue up speech about boards that are long gone.
const SETTLE_MS = 150;

/** @type {Map<string, string>} */
const waiting = new Map();
let timer = 0;

/**
 * @param {string} text
 * @param {string} [subject] only the latest words on a subject are spoken
 */
export function announce(text, subject = text) {
  waiting.set(subject, text);
  clearTimeout(timer);
  timer = setTimeout(() => {
    // New elements, so that the same words twice are spoken twice.
    fill(byId("announcer"), ...Array.from(waiting.values(), (words) => h("p", {}, words)));
    waiting.clear();
  }, SETTLE_MS);
}
