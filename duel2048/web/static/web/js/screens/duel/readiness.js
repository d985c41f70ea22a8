// A `ready` lapses unless it is repeated, so that no duel starts for someone who has gone.

/** @import { LiveDuel } from "../../game/live-duel.js" */
import { READY_AGAIN_MS } from "../../../../sdk/live-duel.js";
import { shrug } from "../../api/errors.js";
import { every } from "../../lib/timers.js";

/** @type {string | null} */
let expected = null;

/** @param {string} id a duel that the player has just asked for, and so need not be asked about */
export function expectDuel(id) {
  expected = id;
}

/**
 * Repeat the player's `ready` while they are looking at the duel, and withdraw it when they leave.
 * @param {LiveDuel} live
 * @param {AbortSignal} signal
 */
export function keepReady(live, signal) {
  const isReady = () => live.phase === "waiting" && live.sides[0].ready;
  const sayReady = () => document.hidden || live.act("POST", "ready").catch(shrug);

  if (expected === live.duel.id && live.phase === "waiting") sayReady();
  expected = null;
  every(READY_AGAIN_MS, () => isReady() && sayReady(), signal);
  signal.addEventListener("abort", () => isReady() && live.act("DELETE", "ready").catch(shrug));
}
