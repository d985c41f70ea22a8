/** @import { Direction } from "../api/types" */

/** @type {Record<string, Direction | undefined>} By the key's place, so that WASD suits any layout. */
const SLIDES = {
  ArrowUp: "up",
  ArrowLeft: "left",
  ArrowDown: "down",
  ArrowRight: "right",
  KeyW: "up",
  KeyA: "left",
  KeyS: "down",
  KeyD: "right",
};

/** @param {KeyboardEvent} event */
export const slideOf = (event) => SLIDES[event.key] ?? SLIDES[event.code];

/**
 * Whether a key types this Latin letter or, on a layout with none, is in its place.
 * @param {KeyboardEvent} event
 * @param {string} letter
 */
export const isLetter = ({ key, code }, letter) =>
  /^[ -~]$/.test(key) ? key.toLowerCase() === letter : code === `Key${letter.toUpperCase()}`;

/**
 * Hear the keys that are meant for the screen: not the browser's shortcuts, nor those typed into a field or
 * a dialog.
 * @param {(event: KeyboardEvent) => unknown} listener
 * @param {AbortSignal} signal
 */
export function onKey(listener, signal) {
  addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector("dialog[open], input:focus, textarea:focus, select:focus")) return;
      listener(event);
    },
    { signal },
  );
}
