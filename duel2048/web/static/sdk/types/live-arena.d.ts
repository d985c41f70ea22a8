import type { Arena, ChangeArenaRequest, Duel, Round, Standing } from "#api";
import type { Client } from "./client.js";
import type { LiveDuel } from "./live-duel.js";
import { Topic } from "./topic.js";
export type ArenaPhase = "scheduled" | "running" | "closing" | "finished" | "cancelled";
/** @typedef {"scheduled" | "running" | "closing" | "finished" | "cancelled"} ArenaPhase */
export declare class LiveArena {
    #private;
    arena: Arena;
    /** The first ten standings. One's own is `arena.me`. */
    top: Standing[];
    /** @type {Topic<void>} The arena or its standings have changed. */
    changed: Topic<void>;
    /**
     * @param {Client} client
     * @param {string} id
     * @param {AbortSignal} signal
     */
    static open(client: Client, id: string, signal: AbortSignal): Promise<LiveArena>;
    /**
     * @param {Client} client
     * @param {{arena: Arena, top: Standing[]}} first
     * @param {AbortSignal} signal
     */
    constructor(client: Client, { arena, top }: {
        arena: Arena;
        top: Standing[];
    }, signal: AbortSignal);
    /** @returns {ArenaPhase} by the server's clock. While `closing`, nobody is paired and the last duels are played out */
    get phase(): ArenaPhase;
    /** Whether it still pairs players, or will. A new one can enter if `arena.entry` is open too. */
    get isOpen(): boolean;
    get isOver(): boolean;
    /**
     * Enter, and wait for an opponent. It waits out a server that is down. Not calling it again is a pause.
     * @param {object} [options]
     * @param {string} [options.nickname] the name to go by in this arena
     * @param {AbortSignal} [options.signal] pauses, and stops following the duel
     * @returns {Promise<LiveDuel | null>} the player's unfinished duel, or null once the arena pairs them no more
     */
    nextDuel({ nickname, signal }?: {
        nickname?: string;
        signal?: AbortSignal;
    }): Promise<LiveDuel | null>;
    /** @returns {Promise<Standing[]>} the first ten, once it is finished or cancelled */
    result(): Promise<Standing[]>;
    /**
     * @param {number} [round] only this one
     * @returns {Promise<Round[]>} a tournament's rounds that have begun, with their pairings
     */
    rounds(round?: number): Promise<Round[]>;
    /**
     * @param {"standings.csv" | "duels.csv" | "replays.json"} name
     * @returns {Promise<string>} the file's text, ready to be saved
     */
    download(name: "standings.csv" | "duels.csv" | "replays.json"): Promise<string>;
    /** As its host: start it now, or as soon as a full server has room. */
    start(): Promise<void>;
    /** @param {ChangeArenaRequest} changes as its host, such as `{ entry: "closed" }` */
    change(changes: ChangeArenaRequest): Promise<void>;
    /** @param {number} minutes as its host, to add to one that ends by the clock */
    extend(minutes: number): Promise<void>;
    /**
     * As its host: make a finished duel count for nothing.
     * @param {string} id the duel's
     * @param {string} [reason] for the moderators' log
     * @returns {Promise<Duel>}
     */
    voidDuel(id: string, reason?: string): Promise<Duel>;
    /** As its host: cancel it before the start, or close it early after. */
    end(): Promise<void>;
    /** @param {string} player the user's id or username of a player whom the host removes for good */
    remove(player: string): Promise<void>;
}
