// Which solo game to play. The server keeps it, so any tab or device finds the same one. Each size has its own.

/** @import { Game, Page } from "../../api/types" */
import { api } from "../../api/http.js";
import { exclusively } from "../../lib/storage.js";

/** @type {(size: number) => Promise<Game>} */
const newest = async (size) => (await api("GET", `/games?size=${size}&limit=1`)).results[0];

/** @param {Game} game */
const touchedAt = (game) => game.last_input_at ?? game.created_at;

/**
 * The unfinished game that was last played or begun. There can be several, as after a guest has logged in.
 * @param {number} size
 */
async function lastPlayed(size) {
  /** @type {Page<Game>} */
  const { results } = await api("GET", `/games?size=${size}&finished=false&limit=100`);
  return results.sort((a, b) => touchedAt(b).localeCompare(touchedAt(a))).at(0);
}

/** @type {(size: number) => Promise<Game>} */
export const resumeOrStart = (size) =>
  exclusively("solo", async () => (await lastPlayed(size)) ?? api("POST", "/games", { size }));

/**
 * A game as it is now and, once it is over, the latest that was begun since its end.
 * @param {Game} game
 * @returns {Promise<Game[]>}
 */
export async function whatBecameOf({ id, rules }) {
  /** @type {Game} */
  const game = await api("GET", `/games/${id}`);
  if (!game.finished_at) return [game];
  const last = await newest(rules.size);
  return last.id !== id && last.created_at >= game.finished_at ? [game, last] : [game];
}

/**
 * End a game, if it has not ended, and start the next. Asking twice gives the same new game.
 * @param {Game} game
 * @returns {Promise<Game>}
 */
export async function replace({ id, rules: { size } }) {
  /** @type {Game} */
  const next = await api("POST", "/games", { replace: id, size });
  if (next.status !== "finished") return next;
  // Another tab has been here before, and played on.
  const last = await newest(size);
  return last.status === "finished" ? replace(last) : last;
}
