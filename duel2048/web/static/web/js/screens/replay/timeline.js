// The moves of one or two games in the order that they were made, and a playhead on them.

/** @import { Frame } from "../../game/replay.js" */
import { Topic } from "../../lib/topic.js";

/** @typedef {{ms: number, frames: number[]}} Moment the frame that each game has reached */

// Playback skips long thinks, and spreads out moves that were stored together.
const GAP_MS = { least: 25, most: 1000 };

export class Timeline {
  /** @type {Topic<void>} */
  changed = new Topic();
  position = 0;
  speed = 1;
  #request = 0;

  /** @param {Frame[][]} games */
  constructor(games) {
    const moves = games.flatMap((frames, side) => frames.slice(1).map(({ ms }) => ({ ms, side })));
    const reached = games.map(() => 0);
    /** @type {Moment[]} */
    this.moments = [{ ms: 0, frames: [...reached] }];
    for (const { ms, side } of moves.sort((a, b) => a.ms - b.ms)) {
      reached[side]++;
      this.moments.push({ ms, frames: [...reached] });
    }
    this.end = this.moments.length - 1;
  }

  get moment() {
    return this.moments[this.position];
  }

  get playing() {
    return this.#request !== 0;
  }

  /** @param {number} position */
  seek(position) {
    this.position = Math.max(0, Math.min(position, this.end));
    this.pause();
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.changed.emit();
  }

  play() {
    if (this.playing) return;
    if (this.position === this.end) this.position = 0;
    let [then, budget] = [performance.now(), 0];
    const tick = () => {
      const now = performance.now();
      budget += Math.min(now - then, GAP_MS.most) * this.speed;
      then = now;
      const before = this.position;
      for (; this.position < this.end && budget >= this.#gap(); this.position++) budget -= this.#gap();
      if (this.position === this.end) return this.pause();
      this.#request = requestAnimationFrame(tick);
      if (this.position !== before) this.changed.emit();
    };
    this.#request = requestAnimationFrame(tick);
    this.changed.emit();
  }

  #gap() {
    const gap = this.moments[this.position + 1].ms - this.moment.ms;
    return Math.max(GAP_MS.least, Math.min(gap, GAP_MS.most));
  }
}
