/** @import { Game } from "../api/types" */
import * as sdk from "../../../sdk/live-game.js";
import { client } from "../api/client.js";

/** @typedef {sdk.LiveGame} LiveGame */

/** @type {new (game: Game, signal: AbortSignal) => LiveGame} */
export const LiveGame = sdk.LiveGame.bind(null, client);
