// A game's worst moves, each with the board that its player saw.

/** @import { Analysis, Judged, Replay } from "../../api/types" */
/** @import { Frame } from "../../game/replay.js" */
import { client } from "../../api/client.js";
import { api } from "../../api/http.js";
import { playOut } from "../../game/replay.js";
import { clearNotice, notify } from "../../ui/notices.js";

// A longer game shows only its ten worst moves: the rest would take many requests, and blot out the plot.
const LONGEST_READ_WHOLE = 5000;

/**
 * @typedef {object} Misstep
 * @property {Judged} move
 * @property {number} number of the move in its game
 * @property {Frame} before
 * @property {Frame} after
 */

/**
 * @typedef {object} Reviewed
 * @property {Replay} replay
 * @property {Analysis} analysis
 * @property {Frame[]} frames
 * @property {Misstep[]} missteps oldest first: the mistakes and blunders, or with none of those the inaccuracies
 */

/** @type {(game: string) => Promise<Replay>} */
export const fetchReplay = (game) => api("GET", `/games/${game}/replay`);

/** @type {(replays: Replay[], signal: AbortSignal) => Promise<Reviewed[]>} */
export function review(replays, signal) {
  notify("progress", "Analysing the moves…");
  const work = Promise.all(replays.map((replay) => reviewOne(replay, signal)));
  return work.finally(() => clearNotice("progress"));
}

/** @type {(replay: Replay, signal: AbortSignal) => Promise<Reviewed>} */
async function reviewOne(replay, signal) {
  const [analysis, { frames }] = await Promise.all([
    client.analyses.of(replay.game, signal),
    playOut(replay, () => signal.throwIfAborted()),
  ]);
  const numbers = new Map(frames.map(({ seq }, number) => [seq, number]));
  const missteps = (await movesToShow(analysis, signal)).flatMap((move) => {
    const number = numbers.get(move.seq); // a game that goes on can have passed its replay
    return number ? [{ move, number, before: frames[number - 1], after: frames[number] }] : [];
  });
  return { replay, analysis, frames, missteps: missteps.sort((a, b) => a.number - b.number) };
}

/** @type {(analysis: Analysis, signal: AbortSignal) => Promise<Judged[]>} */
async function movesToShow({ game, moves, mistakes, blunders, worst }, signal) {
  /** @param {Judged} move */
  const isSerious = ({ judgement }) => judgement === "mistake" || judgement === "blunder";
  if (mistakes + blunders === 0) return worst;
  if (mistakes + blunders <= worst.length || moves > LONGEST_READ_WHOLE) return worst.filter(isSerious);
  const found = [];
  for await (const move of client.analyses.moves(game, signal)) if (isSerious(move)) found.push(move);
  return found;
}
