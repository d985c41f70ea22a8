// How a duel ended, in words.

/** @import { Duel, Player } from "../../api/types" */
import { isMe } from "../../api/account.js";
import { msUntil } from "../../api/clock.js";
import { sidesOf } from "../../game/live-duel.js";
import { seatName } from "../../ui/seats.js";

const FEWEST_MOVES = 10;

/** @param {Player} player */
export const subject = (player) => (isMe(player.user) ? "You" : seatName(player));

/** @param {Duel} duel one that was aborted */
export function whoCalledOff({ players, reason, aborted_by }) {
  const [player, other] = players.filter(({ user }) => aborted_by.includes(user.id));
  if (other) return "Neither player was ready in time.";
  if (!player && reason === "no_show") return "The server was late or down, so it counts against nobody.";
  const who = player ? subject(player) : "A player";
  if (reason !== "no_show") return `${who} left before the start.`;
  return `${who} ${player && isMe(player.user) ? "weren’t" : "wasn’t"} ready in time.`;
}

/**
 * Between friends or against the house, nothing was at stake. One that is rated all the same is older than the rule.
 * @param {Duel} duel
 */
export const isUnplayed = ({ kind, played, rated }) =>
  played === false && !rated && (kind === "quick" || kind === "arena");

/** @param {Duel} duel one that is finished */
function whyItDoesNotCount(duel) {
  const what = duel.kind === "arena" ? "it isn’t scored as a duel" : "no rating changes";
  if (duel.interrupted) return `The server was late or down for part of this duel, so ${what}.`;
  if (!isUnplayed(duel)) return "";
  const [player, other] = duel.players.filter(({ moves }) => moves < FEWEST_MOVES);
  const few = other ? "Neither player made" : `${player ? subject(player) : "A player"} made fewer than`;
  return `${few} ${FEWEST_MOVES} moves, so ${what}.`;
}

/**
 * @param {Duel} duel one that is over
 * @returns {{title: string, text: string, won: boolean}} `won` is whether the reader did
 */
export function outcomeOf(duel) {
  if (duel.status === "aborted") return { title: "Called off", text: whoCalledOff(duel), won: false };
  const winner = duel.players.find(({ user }) => user.id === duel.winner);
  const loser = duel.players.find(({ user }) => user.id !== duel.winner);
  const byScore = winner ? "the higher score wins" : "the scores are level";
  /** @type {Record<string, string | undefined>} */
  const reasons = {
    tile: winner && `${subject(winner)} built ${duel.rules.goal} first.`,
    time: `Time ran out, and ${byScore}.`,
    stuck: `${duel.players.every(({ stuck }) => stuck) ? "Both boards are stuck" : "The ghost has no more moves"}, and ${byScore}.`,
    resigned: loser && `${subject(loser)} resigned.`,
  };
  const text = [
    reasons[duel.reason ?? ""],
    whyItDoesNotCount(duel),
    duel.voided && "This duel has been voided.",
  ]
    .filter(Boolean)
    .join(" ");
  if (!winner) return { title: "A draw", text, won: false };
  if (isMe(winner.user)) return { title: "You win!", text, won: true };
  return { title: duel.game ? "You lose" : `${seatName(winner)} wins`, text, won: false };
}

/**
 * @param {Duel} duel one of the reader's
 * @returns {string | null} why the rematch that they offered is off, if it is
 */
export function whyNoRematch(duel) {
  const [me, rival] = sidesOf(duel);
  if (duel.rematch_declined_by === rival.user.id) return `${seatName(rival)} declined a rematch.`;
  const isOff = me.wants_rematch && !duel.next && msUntil(duel.rematch_until) <= 0;
  return isOff ? `${seatName(rival)} has moved on, so there is no rematch.` : null;
}

/**
 * @param {Duel} duel
 * @returns {string} wins along a run of rematches, the reader's first
 */
export const seriesOf = (duel) =>
  `Series ${sidesOf(duel)
    .map((side) => side.series_wins)
    .join("–")}`;
