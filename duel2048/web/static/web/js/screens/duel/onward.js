// After a duel in an arena, the player goes on to the next unless they pause, left it, or were not there for it.

/** @import { Duel } from "../../api/types" */
/** @import { LiveDuel } from "../../game/live-duel.js" */
/** @import { Child } from "../../ui/dom.js" */
import { msUntil } from "../../api/clock.js";
import { session } from "../../api/session.js";
import { isOver } from "../../game/live-duel.js";
import { stayAwake } from "../../lib/awake.js";
import { after } from "../../lib/timers.js";
import { navigate } from "../../router.js";
import { button, buttonRow } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { playOn } from "../arenas/entry.js";

const RESULT_MS = 5000;
// Whoever comes to a result later than this, as on opening a laptop, has been away.
const FRESH_MS = 60_000;

/** @param {Duel} duel one that is over */
export const goesOn = ({ arena, aborted_by, finished_at }) =>
  Boolean(arena) && !aborted_by.includes(session.user?.id ?? "") && -msUntil(finished_at) < FRESH_MS;

/**
 * @param {LiveDuel} live
 * @param {AbortSignal} signal
 */
export function goOnAfter(live, signal) {
  const { arena } = live.duel;
  if (!arena) return;
  const playing = new AbortController();
  stayAwake(AbortSignal.any([signal, playing.signal]));
  const goOn = () => (goesOn(live.duel) ? playOn(arena) : playing.abort());
  let timed = false;
  function check() {
    if (timed || !isOver(live.duel)) return;
    timed = true;
    after(RESULT_MS, goOn, signal);
  }
  live.changed.on(check, signal);
  check();
}

/** @type {(duel: Duel, arena: string) => Child[]} What follows the result. */
export function onwardChoices(duel, arena) {
  const [note, go, stop] = goesOn(duel)
    ? ["Back to the arena in a moment.", "Next duel", "Pause"]
    : ["You’re paused, so that nobody waits for you.", "Resume", "Standings"];
  return [
    h("p", { class: "offer" }, note),
    buttonRow(
      button(go, () => playOn(arena), { tone: "primary" }),
      button(stop, () => navigate(`/a/${arena}`, { replace: true })),
    ),
  ];
}
