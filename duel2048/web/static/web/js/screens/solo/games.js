// Which solo game to play. The server keeps it, so any tab or device finds the same one.

/** @import { Game } from "../../api/types" */
import { api } from "../../api/http.js";
import { exclusively } from "../../lib/storage.js";

/** @returns {Promise<Game | undefined>} */
export const latestUnfinished = async () => (await api("GET", "/games?finished=false&limit=1")).results[0];

/** @returns {Promise<Game>} */
export const resumeOrStart = () =>
  exclusively("solo", async () => (await latestUnfinished()) ?? api("POST", "/games", {}));

/**
 * End a game, if it has not ended, and start the next. Asking twice gives the same new game.
 * @param {Game} game
 * @returns {Promise<Game>}
 */
export const replace = (game) => api("POST", "/games", { replace: game.id });
