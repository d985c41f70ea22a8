// After a duel in an arena, the player goes on to the next unless they pause, left it, or were not there for it.

/** @import { Arena, Duel } from "../../api/types" */
/** @import { LiveDuel } from "../../game/live-duel.js" */
/** @import { Child } from "../../ui/dom.js" */
import { msUntil } from "../../api/clock.js";
import { shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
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

/** @type {Map<string, Arena | undefined>} By duel: its arena as it was at the end, if it could be read. */
const arenaAfter = new Map();

/** @type {(arena?: Arena) => string | undefined} */
function whyNoMore(arena) {
  if (!arena) return;
  const step = arena.me?.next?.step;
  if (step === "out") return "You’re out of the tournament.";
  const wasLastRound = arena.round === arena.rounds && step !== "meet";
  if (wasLastRound || arena.status !== "running" || msUntil(arena.ends_at) <= 0)
    return "That was your last duel here.";
}

/** @param {Duel} duel one that is over. Nobody is paused in rounds, where that would cost them the next duel too */
const hasRounds = ({ id }) => Boolean(arenaAfter.get(id)?.rounds);

/** @param {Duel} duel one that is over */
export const goesOn = (duel) =>
  Boolean(duel.arena) &&
  (hasRounds(duel) || !duel.aborted_by.includes(session.user?.id ?? "")) &&
  -msUntil(duel.finished_at) < FRESH_MS;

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
  async function check() {
    if (timed || !isOver(live.duel)) return;
    timed = true;
    after(RESULT_MS, goOn, signal);
    arenaAfter.set(live.duel.id, await api("GET", `/arenas/${arena}`).catch(shrug));
  }
  live.changed.on(check, signal);
  signal.addEventListener("abort", () => arenaAfter.delete(live.duel.id));
  check();
}

/** @type {(duel: Duel, arena: string) => Child[]} What follows the result. */
export function onwardChoices(duel, arena) {
  const toStandings = () => navigate(`/a/${arena}`, { replace: true });
  if (!arenaAfter.has(duel.id)) return [];
  const over = whyNoMore(arenaAfter.get(duel.id));
  if (over)
    return [
      h("p", { class: "offer" }, over),
      buttonRow(button("Standings", toStandings, { tone: "primary" })),
    ];
  if (hasRounds(duel)) {
    const again = arenaAfter.get(duel.id)?.me?.next?.opponent?.id;
    const note = duel.players.some(({ user }) => user.id === again)
      ? "This duel is played again."
      : "The next round begins when this one has ended.";
    return [
      h("p", { class: "offer" }, note),
      buttonRow(button("Continue", () => playOn(arena), { tone: "primary" })),
    ];
  }
  const [note, go, stop] = goesOn(duel)
    ? ["Back to the arena in a moment.", "Next duel", "Pause"]
    : ["You’re paused, so that nobody waits for you.", "Resume", "Standings"];
  return [
    h("p", { class: "offer" }, note),
    buttonRow(
      button(go, () => playOn(arena), { tone: "primary" }),
      button(stop, toStandings),
    ),
  ];
}
