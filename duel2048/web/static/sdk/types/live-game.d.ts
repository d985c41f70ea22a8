import type { Action, Game, Step } from "#api";
import type { Tile } from "./board.js";
import type { Client } from "./client.js";
import { ApiError } from "./errors.js";
import { Topic } from "./topic.js";
export declare class LiveGame {
    #private;
    game: Game;
    size: number;
    /** @type {Topic<Step[]>} Carries the steps that the server has just confirmed, if any. */
    changed: Topic<Step[]>;
    /** @type {Topic<ApiError>} A refusal that the game's own state does not explain. */
    refused: Topic<ApiError>;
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
    /** What to draw: the stored game with the queued slides on top. Their new tiles come with the replies. */
    get view(): {
        tiles: Tile[];
        score: number;
    };
    /** The game's status, counting a `continue` that is on its way. */
    get status(): import("#api").GameStatus;
    /**
     * @param {Action} action
     * @returns {boolean} false if it is sure to do nothing, and so was not sent
     */
    play(action: Action): boolean;
    /**
     * Play an action and wait until the server has stored it, across any loss of the connection.
     * @param {Action} action
     * @returns {Promise<Game>} the stored game, which lacks the action if it ended or another device moved first
     */
    move(action: Action): Promise<Game>;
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
