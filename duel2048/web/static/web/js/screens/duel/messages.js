// What a player is told, over their board or beside it, in each phase of a duel.

/** @import { Player } from "../../api/types" */
/** @import { LiveDuel } from "../../game/live-duel.js" */
/** @import { Message } from "../../ui/veil.js" */
/** @import { ResultLine } from "../review/result-line.js" */
import { msUntil } from "../../api/clock.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { signed } from "../../ui/format.js";
import { badge } from "../../ui/people.js";
import { worded } from "../../ui/refusals.js";
import { withRoom } from "../../ui/room.js";
import { termsText } from "../../ui/rules.js";
import { seatName } from "../../ui/seats.js";
import { HOUSE_REFUSALS } from "../house/start.js";
import { onwardChoices } from "./onward.js";
import { outcomeOf, seriesOf, whyNoRematch } from "./outcome.js";

/**
 * @param {LiveDuel} live
 * @param {ResultLine} why
 * @returns {Message | null}
 */
export function messageFor(live, why) {
  if (live.duel.arena && (live.phase === "aborted" || live.phase === "finished")) {
    const { title, text, won } = ownOutcome(live);
    return { title, text, mood: won ? "win" : "end", more: onwardChoices(live.duel, live.duel.arena) };
  }
  switch (live.phase) {
    case "waiting":
      return getReady(live);
    case "countdown":
      return { title: String(Math.ceil(msUntil(live.duel.starts_at) / 1000)), mood: "count" };
    case "playing":
      return null;
    case "time-up":
      return { title: "Time!", mood: "sheer" };
    case "aborted":
      return {
        ...outcomeOf(live.duel),
        more: [buttonRow(playAnother(live, "primary"), linkButton("Play solo", "/"))],
      };
    case "finished":
      return result(live, why);
  }
}

/**
 * Said beside the board, so that the player can see how it got stuck.
 * @param {LiveDuel} live
 * @returns {Message | null}
 */
export function stuckNote(live) {
  const [me, rival] = live.sides;
  if (live.phase !== "playing" || !me.stuck) return null;
  return { title: "No moves left", text: `Your score stands while ${seatName(rival)} plays on.` };
}

/** @type {(live: LiveDuel) => Message} */
function getReady(live) {
  const [me, rival] = live.sides;
  const name = seatName(rival);
  const leave = button("Leave", () => live.act("POST", "resign"));
  if (me.ready) {
    const notReady = button("Not ready", () => live.act("DELETE", "ready"));
    return { title: "You’re ready", text: `Waiting for ${name}…`, more: [buttonRow(notReady, leave)] };
  }
  const ready = button("Ready", () => live.act("POST", "ready"), { tone: "primary", icon: "check" });
  return {
    title: live.duel.previous ? "Ready for the rematch?" : "Ready?",
    text: aboutRival(rival),
    more: [h("p", { class: "offer" }, termsText(live.duel)), buttonRow(ready, leave)],
  };
}

/** @param {Player} rival */
function aboutRival(rival) {
  if (rival.ghost_of) return `${seatName(rival)} repeats a recorded game. You get its tiles.`;
  if (rival.house_level) return `${seatName(rival)} is played by the server.`;
  return rival.ready ? `${seatName(rival)} is ready and waiting.` : "The countdown starts when you both are.";
}

/** @param {LiveDuel} live */
function ownOutcome(live) {
  const outcome = outcomeOf(live.duel);
  const late = live.mine?.takenBack;
  if (!late) return outcome;
  const [moves, were] = late > 1 ? [`${late} moves`, "were"] : ["move", "was"];
  const text = `${outcome.text} Your last ${moves} reached the server too late, and ${were} taken back.`;
  return { ...outcome, text };
}

/** @type {(live: LiveDuel, why: ResultLine) => Message} */
function result(live, why) {
  const { title, text, won } = ownOutcome(live);
  const change = live.sides[0].rating_change;
  const facts = h(
    "p",
    { class: "facts" },
    badge(seriesOf(live.duel)),
    change !== null && badge(`Rating ${signed(change)}`),
  );
  const [note, ...buttons] = rematchOffer(live);
  const onward = buttonRow(
    linkButton("Replay", `/d/${live.duel.id}/replay`, { tone: "quiet" }),
    playAnother(live, "quiet"),
  );
  const offer = [note && h("p", { class: "offer" }, note), buttons.length > 0 && buttonRow(...buttons)];
  return { title, text, mood: won ? "win" : "end", more: [why(), facts, ...offer, onward] };
}

/**
 * @param {LiveDuel} live
 * @returns {[note: string, ...buttons: HTMLElement[]]}
 */
function rematchOffer(live) {
  const [me, rival] = live.sides;
  const name = seatName(rival);
  const { rematch_declined_by: decliner, rematch_until: until, next } = live.duel;
  const agree = () => withRoom(() => live.act("POST", "rematch")).catch(worded(HOUSE_REFUSALS));
  const refuse = () => live.act("DELETE", "rematch");

  if (next) return ["Starting the rematch…"];
  if (decliner === me.user.id) return ["You declined a rematch."];
  if (msUntil(until) <= 0) return [whyNoRematch(live.duel) ?? ""];
  if (me.wants_rematch) return [`Waiting for ${name}…`, button("Withdraw", refuse)];
  if (!rival.wants_rematch) return ["", button("Rematch", agree, { tone: "primary" })];
  return [
    `${name} wants a rematch.`,
    button("Accept rematch", agree, { tone: "primary" }),
    button("Decline", refuse),
  ];
}

/** @type {(live: LiveDuel, tone: "primary" | "quiet") => HTMLElement} */
const playAnother = (live, tone) =>
  linkButton("New opponent", live.duel.kind === "quick" ? `/queue?mode=${live.duel.mode}` : "/duel", {
    tone,
  });
