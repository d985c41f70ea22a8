/** @import { Direction } from "../api/types" */

// Just above the wobble of a tap.
const FLICK_PX = 12;

/** @param {Event} event */
const isOnControl = ({ target }) =>
  target instanceof Element && target.closest("a, button, .veil:has(button)");

/**
 * Report a swipe as soon as its direction is plain, without waiting for the finger to lift. The area's
 * `touch-action` keeps the page from scrolling.
 * @param {HTMLElement} area
 * @param {(direction: Direction) => void} listener
 */
export function onSwipe(area, listener) {
  /** @type {PointerEvent | null} */
  let start = null;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (start?.pointerId !== event.pointerId) return;
    const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(right, down) < FLICK_PX) return;
    start = null;
    if (Math.abs(right) > Math.abs(down)) listener(right > 0 ? "right" : "left");
    else listener(down > 0 ? "down" : "up");
  }

  area.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 && !isOnControl(event) ? event : null;
  });
  area.addEventListener("pointermove", (event) => (event.buttons ? follow(event) : (start = null)));
  area.addEventListener("pointerup", (event) => {
    follow(event);
    start = null;
  });
  area.addEventListener("pointercancel", () => (start = null));
  // Chrome would take the swipe for a fling, though nothing scrolls, and spend the next tap on stopping it.
  area.addEventListener(
    "touchmove",
    (event) => event.touches.length === 1 && !isOnControl(event) && event.preventDefault(),
    { passive: false },
  );
}
