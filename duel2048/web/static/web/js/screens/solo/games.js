// Which solo game to play. The server keeps it, so any tab or device finds the same one.

/** @import { Game } from "../../api/types" */
import { api } from "../../api/http.js";
import { exclusively } from "../../lib/storage.js";

/** @type {(query?: string) => Promise<Game | undefined>} */
const latest = async (query = "") => (await api("GET", `/games?limit=1${query}`)).results[0];

/** @returns {Promise<Game>} */
export const resumeOrStart = () =>
  exclusively("solo", async () => (await latest("&finished=false")) ?? api("POST", "/games", {}));

/**
 * A game as it is now and, once it is over, the latest that was begun after it.
 * @param {Game} game
 * @returns {Promise<Game[]>}
 */
export async function whatBecameOf({ id }) {
  /** @type {Game} */
  const game = await api("GET", `/games/${id}`);
  const last = game.status === "finished" && (await latest());
  return last && last.created_at > game.created_at ? [game, last] : [game];
}

/**
 * End a game, if it has not ended, and start the next. Asking twice gives the same new game.
 * @param {Game} game
 * @returns {Promise<Game>}
 */
export async function replace(game) {
  /** @type {Game} */
  const next = await api("POST", "/games", { replace: game.id });
  if (next.status !== "finished") return next;
  // Another tab has been here before, and played on.
  const last = (await latest()) ?? next;
  return last.status === "finished" ? replace(last) : last;
}
