import type { Events, Replies, Requests } from "#api";
import type { Client } from "./client.js";
import { Topic } from "./topic.js";
export declare class Socket {
    #private;
    /** @type {"connecting" | "open" | "stalled" | "lost" | "banned" | "refused" | "closed"} */
    state: "connecting" | "open" | "stalled" | "lost" | "banned" | "refused" | "closed";
    /** @type {Topic<void>} */
    stateChanged: Topic<void>;
    /** @type {Topic<any>} Every frame that is not a reply. */
    events: Topic<any>;
    /** Whether anyone is looking at the tab. */
    isWatched: boolean;
    /** Whether the server closed the last connection as one too many. */
    isSurplus: boolean;
    /**
     * @param {Client} client
     * @param {(new (url: string) => any) | undefined} WebSocket
     */
    constructor(client: Client, WebSocket: (new (url: string) => any) | undefined);
    /** Connect, and stay connected as the session's user. Starting again does nothing. */
    start(): void;
    /** Whether a frame can be sent. */
    get isUp(): boolean;
    /** Whether the server has been out of reach for long enough to say so. */
    get isCutOff(): boolean;
    /**
     * @template {keyof Events} T
     * @param {T} type
     * @param {(event: Events[T]) => void} listener
     * @param {AbortSignal} [signal]
     */
    on<T extends keyof Events>(type: T, listener: (event: Events[T]) => void, signal?: AbortSignal): void;
    /**
     * Send a frame and await its reply. Throws ApiError: `unreachable` if the socket is down or drops first.
     * @template {keyof Requests} T
     * @param {Requests[T] & {type: T}} frame
     * @returns {Promise<Replies[T]>}
     */
    request<T extends keyof Requests>(frame: Requests[T] & {
        type: T;
    }): Promise<Replies[T]>;
    /**
     * Subscribe now and on each new connection, until the signal aborts.
     * @param {Omit<Requests["subscribe"], "type" | "ref">} fields
     * @param {AbortSignal} signal
     * @param {(reply: Replies["subscribe"]) => void} [take] is given each reply
     * @returns {Promise<void>} the first reply has come. Rejects if that is a refusal, or the signal aborts first
     */
    subscribe(fields: Omit<Requests["subscribe"], "type" | "ref">, signal: AbortSignal, take?: (reply: Replies["subscribe"]) => void): Promise<void>;
    /** Test the connection, and set the clock by it. */
    ping(): void;
    /** @param {boolean} now */
    setWatched(now: boolean): void;
    /** @param {AbortSignal} signal until it aborts, a stall shows within two seconds, though nothing is sent */
    watchClosely(signal: AbortSignal): void;
    connect(): void;
    /** Give this connection up, and try again soon. */
    drop(): void;
}
