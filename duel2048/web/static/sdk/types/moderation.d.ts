/** @import { Act, Appeal, Case, CreateActRequest, Notice, Report } from "#api" */
/** @import { Client } from "./client.js" */
import type { Act, Appeal, Case, CreateActRequest, Notice, Report } from "#api";
import type { Client } from "./client.js";
/** Reports, notices and appeals, for any player. Cases and acts, for a token with the `moderate` scope. */
export declare class Moderation {
    #private;
    /** @param {Client} client */
    constructor(client: Client);
    /**
     * @param {string} user the player's id
     * @param {string} reason
     * @param {string} [game] the id of their game that it is about
     * @returns {Promise<Report>}
     */
    report(user: string, reason: string, game?: string): Promise<Report>;
    /** @returns {AsyncGenerator<Notice, void>} newest first. A banned account can read them, and appeal */
    notices(): AsyncGenerator<Notice, void>;
    /**
     * @param {(notice: Notice) => void} listener is given each new one. Those sent while the socket is down are missed
     * @param {AbortSignal} [signal]
     */
    onNotice(listener: (notice: Notice) => void, signal?: AbortSignal): void;
    /**
     * @param {Pick<Notice, "id">} notice one that is `appealable`
     * @param {string} text
     * @returns {Promise<Appeal>}
     */
    appeal({ id }: Pick<Notice, "id">, text: string): Promise<Appeal>;
    /**
     * @param {{status?: "open" | "closed", player?: string}} [filter] `player` is a username
     * @returns {AsyncGenerator<Case, void>} longest waiting first
     */
    cases({ status, player }?: {
        status?: "open" | "closed";
        player?: string;
    }): AsyncGenerator<Case, void>;
    /**
     * @param {(added: Case) => void} listener is given each new one. Those added while the socket is down are missed
     * @param {AbortSignal} [signal]
     * @returns {Promise<void>} the server has begun to send them
     */
    onCase(listener: (added: Case) => void, signal?: AbortSignal): Promise<void>;
    /**
     * @param {CreateActRequest} body
     * @returns {Promise<Act>}
     */
    act(body: CreateActRequest): Promise<Act>;
    /** @returns {AsyncGenerator<Act, void>} the log, newest first */
    acts(): AsyncGenerator<Act, void>;
    /**
     * @param {Pick<Act, "id">} act
     * @param {string} reason
     * @param {string} [message] for the player
     * @returns {Promise<Act>}
     */
    reverse({ id }: Pick<Act, "id">, reason: string, message?: string): Promise<Act>;
}
