// The formats, in a host's and a player's words.

/** @import { Arena } from "../../api/types" */
import { count } from "../../ui/format.js";

/**
 * @typedef {object} Format
 * @property {string} name
 * @property {string} sentence how it pairs its players
 * @property {string} scoring
 * @property {number} [mostPlayers] of one in rounds
 */

const IN_ROUNDS = "A win, a walkover or a bye is 2 points, and a draw 1.";
// Getting ready, the countdown and a look at the result.
const SECONDS_AROUND_A_DUEL = 30;

/** @type {Record<Arena["format"], Format>} */
export const FORMATS = {
  arena: {
    name: "Arena",
    sentence: "Players come and go, and are paired again as soon as they finish, until the time is up.",
    scoring:
      "A win is 2 points, and a draw 1 unless it follows a draw. After two wins in a row 🔥 points are doubled, " +
      "until you fail to win. If your opponent doesn’t play, you get 1 point, once for each opponent. " +
      "Ties go to the higher total score.",
  },
  round_robin: {
    name: "Round robin",
    sentence: "Everyone meets everyone once. It is the fairest, and takes up to 32 players.",
    scoring: `${IN_ROUNDS} Ties go by the duels between those tied, and then by total score.`,
    mostPlayers: 32,
  },
  swiss: {
    name: "Swiss",
    sentence:
      "Everyone plays every round, against someone new with about as many points. Latecomers can join.",
    scoring: `${IN_ROUNDS} Ties go by the opponents’ points, and then by total score.`,
    mostPlayers: 1000,
  },
  knockout: {
    name: "Knockout",
    sentence: "The winner of each duel goes on and the loser is out, until one champion is left.",
    scoring:
      "A draw is played again, and after three the higher seed goes on. " +
      "Those who go out in the same round are placed by points, then total score.",
    mostPlayers: 1024,
  },
};

/** @param {{format: string}} arena */
export const inRounds = ({ format }) => format !== "arena";

/**
 * @param {string} format
 * @param {number} players
 * @param {number} [asked] for a Swiss tournament
 */
export function roundsFor(format, players, asked) {
  const toMeetAll = players - 1 + (players % 2);
  return format === "round_robin" ? toMeetAll : Math.min(asked || Math.ceil(Math.log2(players)), toMeetAll);
}

/** @type {(rounds: number, duelSeconds: number | null) => string} As `3 rounds, about 11 minutes`. */
export function estimate(rounds, duelSeconds) {
  const minutes = Math.ceil((rounds * ((duelSeconds ?? 0) + SECONDS_AROUND_A_DUEL)) / 60);
  return `${count(rounds, "round")}, about ${count(minutes, "minute")}`;
}

/** @type {(arena: Arena, round: number) => string} */
export function roundName({ format, rounds }, round) {
  const named = format === "knockout" && rounds && ["Final", "Semi-finals", "Quarter-finals"][rounds - round];
  return named || `Round ${round}`;
}
