import type { Duel, Events, Player, User } from "#api";
import type { Client } from "./client.js";
import { LiveGame } from "./live-game.js";
import { Topic } from "./topic.js";
export declare const READY_AGAIN_MS = 10000;
export type Progress = Pick<Player, "seq" | "moves" | "score" | "best_tile" | "stuck">;
export type Phase = "waiting" | "countdown" | "playing" | "time-up" | "finished" | "aborted";
/** @typedef {Pick<Player, "seq" | "moves" | "score" | "best_tile" | "stuck">} Progress */
/** @typedef {"waiting" | "countdown" | "playing" | "time-up" | "finished" | "aborted"} Phase */
/** @param {Duel} duel */
export declare const isOver: (duel: Duel) => boolean;
/**
 * @param {Duel} duel
 * @param {User | null} reader
 * @returns {Player[]} with the reader first, if they play in it
 */
export declare const sidesOf: ({ players }: Duel, reader: User | null) => Player[];
export declare class LiveDuel {
    #private;
    duel: Duel;
    /** One's own game; null for a spectator. */
    mine: LiveGame | null;
    /** @type {Topic<void>} The duel, a player's progress or the phase has changed. */
    changed: Topic<void>;
    /** @type {Topic<Events["reaction"]>} Another player has sent an emoji. */
    reacted: Topic<Events["reaction"]>;
    /**
     * @param {Client} client
     * @param {string} id
     * @param {AbortSignal} signal
     */
    static open(client: Client, id: string, signal: AbortSignal): Promise<LiveDuel>;
    /**
     * @param {Client} client
     * @param {Duel} duel
     * @param {AbortSignal} signal
     */
    constructor(client: Client, duel: Duel, signal: AbortSignal);
    /** What is left on the duel's clock. */
    get msLeft(): number;
    /** Whether a move of one's own would count now. */
    get canMove(): boolean;
    get lengthMs(): number;
    /** @returns {Phase} */
    get phase(): Phase;
    /** @returns {Player[]} both players, oneself first and as far on as one's board shows */
    get sides(): Player[];
    /** Say that one is ready, for as long as it takes. Resolves when the countdown ends, or the duel does. */
    ready(): Promise<void>;
    /** @returns {Promise<Duel>} the duel, once it is finished or aborted */
    result(): Promise<Duel>;
    resign(): Promise<void>;
    /** @param {string} emoji one of the config's `reactions` */
    react(emoji: string): Promise<void>;
    /**
     * Call one of the duel's routes. `DELETE` takes a `ready` back, or declines the rematch that an opponent's
     * `wants_rematch` offers.
     * @param {"POST" | "DELETE"} method
     * @param {"ready" | "resign" | "rematch"} route
     */
    act(method: "POST" | "DELETE", route: "ready" | "resign" | "rematch"): Promise<void>;
}
