// The server's time. The device's own clock may be hours out, so only its stopwatch is trusted.
//
// A time stamped between a request and its reply puts the offset between the two within bounds. Each
// exchange narrows them. One that contradicts them, as after the device slept, starts again.

export class Clock {
  #earliest = -Infinity;
  #latest = Infinity;

  /**
   * @param {string} serverTime
   * @param {number} askedAt `performance.now()` when the request left
   */
  observe(serverTime, askedAt) {
    const stamp = Date.parse(serverTime);
    const [low, high] = [stamp - performance.now(), stamp + 1 - askedAt];
    const agrees = low <= this.#latest && high >= this.#earliest;
    this.#earliest = agrees ? Math.max(this.#earliest, low) : low;
    this.#latest = agrees ? Math.min(this.#latest, high) : high;
  }

  /** Milliseconds since the epoch, by the server's clock. */
  now() {
    const offset = (this.#earliest + this.#latest) / 2;
    return Number.isFinite(offset) ? performance.now() + offset : Date.now();
  }

  /** @param {string | null} time negative once it has passed, as a time that is not set has */
  msUntil(time) {
    return time ? Date.parse(time) - this.now() : -Infinity;
  }
}
