// No button appears under a finger: a new one lets taps pass for a moment. Keys are not held back.

// The longest gap that systems take for a double click.
const DOUBLE_TAP_MS = 500;

/** @type {WeakMap<HTMLElement, number>} */
const timers = new WeakMap();
let tappedAt = -Infinity;
addEventListener("click", ({ detail }) => detail && (tappedAt = performance.now()), { capture: true });

/**
 * @param {HTMLElement} area its buttons and links have just come, or moved
 * @param {number} [ms]
 */
export function holdTaps(area, ms = DOUBLE_TAP_MS) {
  area.classList.add("new");
  clearTimeout(timers.get(area));
  timers.set(
    area,
    setTimeout(() => area.classList.remove("new"), ms),
  );
}

/** @param {HTMLElement} area changed by the player's own doing, so that only a double tap is a danger */
export function holdSecondTap(area) {
  const left = tappedAt + DOUBLE_TAP_MS - performance.now();
  if (left > 0) holdTaps(area, left);
}
