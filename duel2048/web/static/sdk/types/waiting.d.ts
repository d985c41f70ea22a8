import type { Client } from "./client.js";
import type { Topic } from "./topic.js";
/** @import { Client } from "./client.js" */
/** @import { Topic } from "./topic.js" */
import { ApiError } from "./errors.js";
/**
 * Wait until something holds. It is tested now, and whenever one of the topics emits.
 * @param {() => unknown} holds may throw, which ends the wait
 * @param {Topic<any>[]} topics
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export declare function until(holds: () => unknown, topics: Topic<any>[], signal: AbortSignal): Promise<void>;
/**
 * As `until`, for what only one player hears of: it would never end once they are signed out or banned.
 * @param {Client} client
 * @param {string} player a user's id
 * @param {() => unknown} holds
 * @param {Topic<any>[]} topics
 * @param {AbortSignal} signal
 */
export declare function untilAs({ session }: Client, player: string, holds: () => unknown, topics: Topic<any>[], signal: AbortSignal): Promise<void>;
/**
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export declare function pause(ms: number, signal: AbortSignal): Promise<void>;
/**
 * Make a call that is safe to repeat until it is answered, or refused for good.
 * @template T
 * @param {() => Promise<T>} call
 * @param {AbortSignal} signal
 * @param {(error: ApiError) => boolean} [passes] which refusals to wait out
 * @returns {Promise<T>}
 */
export declare function retrying<T>(call: () => Promise<T>, signal: AbortSignal, passes?: (error: ApiError) => boolean): Promise<T>;
/**
 * Make any call, once a full server has room for it.
 * @template T
 * @param {() => Promise<T>} call
 * @param {AbortSignal} signal
 */
export declare const whenThereIsRoom: <T>(call: () => Promise<T>, signal: AbortSignal) => Promise<T>;
