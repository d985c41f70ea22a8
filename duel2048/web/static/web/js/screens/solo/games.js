// Which solo game to play. The server keeps it, so any tab or device finds the same one. Each size has its own.

/** @import { Game } from "../../api/types" */
import { api } from "../../api/http.js";
import { exclusively } from "../../lib/storage.js";

/** @type {(size: number, query?: string) => Promise<Game | undefined>} */
const latest = async (size, query = "") =>
  (await api("GET", `/games?size=${size}&limit=1${query}`)).results[0];

/** @type {(size: number) => Promise<Game>} */
export const resumeOrStart = (size) =>
  exclusively("solo", async () => (await latest(size, "&finished=false")) ?? api("POST", "/games", { size }));

/**
 * A game as it is now and, once it is over, the latest that was begun after it.
 * @param {Game} game
 * @returns {Promise<Game[]>}
 */
export async function whatBecameOf({ id, rules }) {
  /** @type {Game} */
  const game = await api("GET", `/games/${id}`);
  const last = game.status === "finished" && (await latest(rules.size));
  return last && last.created_at > game.created_at ? [game, last] : [game];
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
  const last = (await latest(size)) ?? next;
  return last.status === "finished" ? replace(last) : last;
}
