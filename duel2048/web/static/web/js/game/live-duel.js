/** @import { Duel } from "../api/types" */
import * as sdk from "../../../sdk/live-duel.js";
import { client } from "../api/client.js";

/** @typedef {sdk.LiveDuel} LiveDuel */

export const LiveDuel = { open: client.openDuel.bind(client) };
export const { isOver } = sdk;

/** @param {Duel} duel */
export const sidesOf = (duel) => sdk.sidesOf(duel, client.session.user);
