// How anything on screen stays true. It is read when the screen opens, and again whenever events may have been
// missed. An event that comes during a read may be newer than the reply, so it is given again after it.

/** @import { Events } from "./types" */
import { every } from "../lib/timers.js";
import { Topic } from "../lib/topic.js";
import { ApiError, isPassing } from "./errors.js";
import { socket } from "./socket.js";

const RETRY_MS = 3000;

/** @type {Topic<void>} Emit it to have everything read again. */
export const stale = new Topic();
socket.on("hello", () => stale.emit());

/**
 * @template T
 * @typedef {object} Follower
 * @property {(value: T) => void} take is given each later read
 * @property {{[Type in keyof Events]?: (event: Events[Type]) => unknown}} [on] may be given an event twice
 * @property {number} [pollMs] for what changes with no event. Polls rest while nobody is looking
 * @property {(error: ApiError) => void} [refused] a later read was, for good
 */

/** @template T */
export class Present {
  /** @type {Follower<T> | null} */
  #follower = null;
  /** @type {object[]} The events that came before there was a follower. */
  #early = [];
  /** @type {Set<object[]>} For each read under way, the events since it began. */
  #meanwhile = new Set();
  #overdue = false;
  #begun = 0;
  #taken = 0;
  #retryTimer = 0;
  #signal;

  /**
   * @param {() => Promise<T>} read call it for the first value, and then `follow`
   * @param {AbortSignal} signal
   */
  constructor(read, signal) {
    this.read = read;
    this.#signal = signal;
    stale.on(() => this.refresh(), signal);
    socket.events.on((event) => {
      for (const events of this.#meanwhile) events.push(event);
      if (this.#follower) this.#give(event);
      else this.#early.push(event);
    }, signal);
  }

  /** @param {Follower<T>} follower */
  follow(follower) {
    this.#follower = follower;
    for (const event of this.#early.splice(0)) this.#give(event);
    if (this.#overdue) this.refresh();
    if (follower.pollMs)
      every(follower.pollMs, () => socket.isWatched && this.refresh(), this.#signal, { now: false });
  }

  /** Read again. It never waits for an earlier read, which may hang on a dead connection. */
  async refresh() {
    const follower = this.#follower;
    this.#overdue = !follower;
    if (!follower || this.#signal.aborted) return;
    clearTimeout(this.#retryTimer);
    const turn = ++this.#begun;
    /** @type {object[]} */
    const events = [];
    this.#meanwhile.add(events);
    try {
      const value = await this.read();
      if (turn < this.#taken || this.#signal.aborted) return;
      this.#taken = turn;
      follower.take(value);
      for (const event of events) this.#give(event);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (turn < this.#begun || this.#signal.aborted) return;
      if (!isPassing(error)) return follower.refused?.(error);
      this.#retryTimer = setTimeout(
        () => this.refresh(),
        Math.max(RETRY_MS, error.problem.retry_after_ms ?? 0),
      );
    } finally {
      this.#meanwhile.delete(events);
    }
  }

  /** @param {any} event */
  #give(event) {
    if (!this.#signal.aborted) this.#follower?.on?.[/** @type {keyof Events} */ (event.type)]?.(event);
  }
}
