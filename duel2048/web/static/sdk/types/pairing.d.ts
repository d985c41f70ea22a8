import type { JoinQueueRequest } from "#api";
import type { Client } from "./client.js";
/**
 * @param {Client} client
 * @param {JoinQueueRequest} body
 * @param {AbortSignal} signal
 */
export declare function awaitMatch(client: Client, body: JoinQueueRequest, signal: AbortSignal): Promise<string>;
/**
 * @param {Client} client
 * @param {string} code
 * @param {AbortSignal} signal
 */
export declare function awaitAcceptance(client: Client, code: string, signal: AbortSignal): Promise<string>;
/**
 * @param {Client} client
 * @param {string} id
 * @param {AbortSignal} signal
 */
export declare function awaitRematch(client: Client, id: string, signal: AbortSignal): Promise<string>;
