import type { Duel } from "#api";
import type { Client } from "./client.js";
/**
 * @param {Client} client
 * @param {(duel: Duel) => void} listener
 * @param {string | undefined} user
 * @param {AbortSignal} signal
 */
export declare function followFeed(client: Client, listener: (duel: Duel) => void, user: string | undefined, signal: AbortSignal): Promise<void>;
/**
 * @param {Client} client
 * @param {string | null} cursor
 * @param {boolean} wait
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{duel: Duel, cursor: string}, void>}
 */
export declare function readResults(client: Client, cursor: string | null, wait: boolean, signal: AbortSignal): AsyncGenerator<{
    duel: Duel;
    cursor: string;
}, void>;
