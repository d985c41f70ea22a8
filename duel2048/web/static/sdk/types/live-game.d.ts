import type { Action, Direction, Game, Step } from "#api";
import type { Client } from "./client.js";
import type { View } from "./foresight.js";
import { ApiError } from "./errors.js";
import { Topic } from "./topic.js";
/** @type {(game: Game) => Game} So that a client which shows all that it is given shows no tile too soon. */
export declare const withoutAhead: (game: Game) => Game;
export declare class LiveGame {
    #private;
    game: Game;
    size: number;
    /** @type {Topic<Step[]>} Carries the steps that the server has just confirmed, if any. */
    changed: Topic<Step[]>;
    /** @type {Topic<ApiError>} A refusal that the game's own state does not explain. */
    refused: Topic<ApiError>;
    /** How many moves were drawn, but reached the server after their duel had ended. */
    takenBack: number;
    /**
     * A solo game that keeps itself current.
     * @param {Client} client
     * @param {string} id
     * @param {AbortSignal} signal
     */
    static open(client: Client, id: string, signal: AbortSignal): Promise<LiveGame>;
    /**
     * @param {Client} client
     * @param {Game} game
     * @param {AbortSignal} signal
     */
    constructor(client: Client, game: Game, signal: AbortSignal);
    /** Whether every input has been confirmed. */
    get settled(): boolean;
    /** @returns {View} what to draw: the stored game with the queued inputs on top */
    get view(): View;
    /** The game's status, counting a `continue` that is on its way. */
    get status(): import("#api").GameStatus;
    /**
     * Send an action without waiting. Up to 256 can be unconfirmed, and they wait out a lost connection.
     * @param {Action} action
     * @returns {boolean} false if it was not sent: it is sure to do nothing, or too many are unconfirmed
     */
    play(action: Action): boolean;
    /**
     * Play an action and wait until the server has stored it, across any loss of the connection.
     * @param {Action} action
     * @returns {Promise<Game>} the stored game, which lacks the action if it ended or another device moved first
     */
    move(action: Action): Promise<Game>;
    /**
     * Play a slide and wait only until its tile is known, which in a duel is usually at once.
     * @param {Direction} direction
     * @returns {Promise<View>}
     */
    slide(direction: Direction): Promise<View>;
    /** @returns {Promise<Game>} the game, once the server has answered every input */
    stored(): Promise<Game>;
    /**
     * Take a newer state of this game, wherever it came from.
     * @param {Game} game
     * @param {Step[]} [steps] the inputs that led to it, if they are known
     */
    adopt(game: Game, steps?: Step[]): void;
    /**
     * Take a reading of the game, unless an input is on its way. Its reply brings the game too, and tells our
     * inputs from another device's.
     * @param {Game} game
     */
    catchUp(game: Game): void;
}
