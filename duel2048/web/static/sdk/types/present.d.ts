import type { Events } from "#api";
import type { Client } from "./client.js";
/** @import { Events } from "#api" */
/** @import { Client } from "./client.js" */
import { ApiError } from "./errors.js";
export type Follower<T> = {
    /**
     * is given each later read
     */
    take: (value: T) => void;
    /**
     * may be given an event twice
     */
    on?: { [Type in keyof Events]?: (event: Events[Type]) => unknown; };
    /**
     * for what changes with no event. Polls rest while nobody is looking
     */
    pollMs?: number;
    /**
     * a later read was, for good
     */
    refused?: (error: ApiError) => void;
};
/**
 * @template T
 * @typedef {object} Follower
 * @property {(value: T) => void} take is given each later read
 * @property {{[Type in keyof Events]?: (event: Events[Type]) => unknown}} [on] may be given an event twice
 * @property {number} [pollMs] for what changes with no event. Polls rest while nobody is looking
 * @property {(error: ApiError) => void} [refused] a later read was, for good
 */
/** @template T */
export declare class Present<T> {
    #private;
    read: () => Promise<T>;
    /**
     * @param {Client} client
     * @param {() => Promise<T>} read call it for the first value, and then `follow`
     * @param {AbortSignal} signal
     */
    constructor({ socket, stale }: Client, read: () => Promise<T>, signal: AbortSignal);
    /** @param {Follower<T>} follower */
    follow(follower: Follower<T>): void;
    /** Read again. It never waits for an earlier read, which may hang on a dead connection. */
    refresh(): Promise<void>;
}
