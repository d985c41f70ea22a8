// Duels against an opponent that the server plays.

/** @import { Duel } from "../../api/types" */
/** @import { Wording } from "../../ui/refusals.js" */
import { ensurePlayer } from "../../api/account.js";
import { api } from "../../api/http.js";
import { navigate } from "../../router.js";
import { worded } from "../../ui/refusals.js";
import { withRoom } from "../../ui/room.js";
import { expectDuel } from "../duel/readiness.js";

/** @type {Wording} For a rematch too. */
export const HOUSE_REFUSALS = {
  limit_reached: () => "The server is playing as many duels as it can. Try again in a few minutes.",
};

/** @type {(opponent: object) => Promise<Duel>} */
function create(opponent) {
  return withRoom(async () => {
    await ensurePlayer();
    return api("POST", "/duels", opponent).catch(worded(HOUSE_REFUSALS));
  });
}

/**
 * The player has just chosen the rules, so the countdown starts at once.
 * @param {string} level
 * @param {string} mode
 * @param {{replace?: boolean}} [options] as in `navigate`
 */
export async function playHouse(level, mode, options) {
  const { id } = await create({ house: level, mode });
  expectDuel(id);
  navigate(`/d/${id}`, options);
}

/**
 * The rules are the recorded duel's, so the player reads them and says when they are ready.
 * @param {string} game
 * @param {number} size
 */
export async function raceGhost(game, size) {
  const { id } = await create({ ghost: game, size });
  navigate(`/d/${id}`);
}
