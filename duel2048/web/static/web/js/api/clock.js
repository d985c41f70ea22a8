// The server's time. The device's own clock may be hours out, so only its stopwatch is trusted.
//
// A time stamped between a request and its reply puts the offset between the two within bounds. Each
// exchange narrows them. One that contradicts them, as after the device slept, starts again.

let earliest = -Infinity;
let latest = Infinity;

/**
 * @param {string} serverTime
 * @param {number} askedAt `performance.now()` when the request left
 */
export function observeServerTime(serverTime, askedAt) {
  const stamp = Date.parse(serverTime);
  const [low, high] = [stamp - performance.now(), stamp + 1 - askedAt];
  const agrees = low <= latest && high >= earliest;
  earliest = agrees ? Math.max(earliest, low) : low;
  latest = agrees ? Math.min(latest, high) : high;
}

/** Milliseconds since the epoch, by the server's clock. */
export function serverNow() {
  return Number.isFinite(earliest) ? performance.now() + (earliest + latest) / 2 : Date.now();
}

/** @param {string | null} time negative once it has passed, as a time that is not set has */
export const msUntil = (time) => (time ? Date.parse(time) - serverNow() : -Infinity);
