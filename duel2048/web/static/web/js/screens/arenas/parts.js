// What the parts of an arena's screens share: when to draw, and when to read again.

/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
import { socket } from "../../api/socket.js";
import { every } from "../../lib/timers.js";

const TICK_MS = 250;
/** Up to this many players, everyone sees every row. In a larger arena, that many readers would swamp the server. */
export const CLASS_SIZE = 30;
const REST_MS = { small: 1500, large: 10_000 };

/**
 * Draw now, at each change, and as time passes.
 * @param {LiveArena} live
 * @param {() => void} draw
 * @param {AbortSignal} signal
 */
export function keepDrawn(live, draw, signal) {
  live.changed.on(draw, signal);
  every(TICK_MS, draw, signal);
}

/**
 * For what the arena's events do not carry: read it again while it is due, with a rest between reads.
 * @param {LiveArena} live
 * @param {() => boolean} isDue
 * @param {() => unknown} read
 * @param {AbortSignal} signal
 * @param {() => number} [size] how many players' worth each read is
 */
export function keepRead(live, isDue, read, signal, size = () => live.arena.players) {
  let readAt = -Infinity;
  function consider() {
    const rest = REST_MS[size() > CLASS_SIZE ? "large" : "small"];
    if (!socket.isWatched || performance.now() - readAt < rest || !isDue()) return;
    readAt = performance.now();
    read();
  }
  keepDrawn(live, consider, signal);
}

/**
 * Read again whenever the arena's version has risen.
 * @param {LiveArena} live
 * @param {() => unknown} read
 * @param {AbortSignal} signal
 * @param {() => number} [size]
 */
export function keepCurrent(live, read, signal, size) {
  let version = 0;
  function readNow() {
    version = live.arena.version;
    read();
  }
  keepRead(live, () => version !== live.arena.version, readNow, signal, size);
}
