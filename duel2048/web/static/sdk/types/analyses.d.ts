import type { Analysis, GameAccuracy, Judged, RatingPoint } from "#api";
import type { Client } from "./client.js";
/** What was skill in a game and what was luck, and how a player's play has changed. None of it needs a token. */
export declare class Analyses {
    #private;
    /** @param {Client} client */
    constructor(client: Client);
    /**
     * Waits while the server works it out, or is full. Throws ApiError: `not_finished` while the game's replay is secret.
     * @param {string} game its id
     * @param {AbortSignal} [signal] stops the wait
     * @returns {Promise<Analysis>}
     */
    of(game: string, signal?: AbortSignal): Promise<Analysis>;
    /**
     * Each move that stands, oldest first.
     * @param {string} game its id
     * @param {AbortSignal} [signal]
     * @returns {AsyncGenerator<Judged, void>}
     */
    moves(game: string, signal?: AbortSignal): AsyncGenerator<Judged, void>;
    /**
     * @param {string} username
     * @returns {AsyncGenerator<RatingPoint, void>} the rating after each rated duel, newest first
     */
    ratings(username: string): AsyncGenerator<RatingPoint, void>;
    /**
     * @param {string} username
     * @returns {Promise<GameAccuracy[]>} of their latest games, newest first. Some may still be `pending`
     */
    accuracy(username: string): Promise<GameAccuracy[]>;
}
