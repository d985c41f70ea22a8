import type { Client } from "./client.js";
export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
/** @typedef {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} Method */
export declare const BASE = "/api/v1";
/**
 * @param {Client} client
 * @param {Method} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {string | null} token
 * @returns {Promise<any>}
 */
export declare function request({ origin, session, clock, busy }: Client, method: Method, path: string, body: object | undefined, token: string | null): Promise<any>;
/**
 * Each row of a list, a page at a time.
 * @param {Client} client
 * @param {string} path
 * @returns {AsyncGenerator<any, void>}
 */
export declare function rowsOf(client: Client, path: string): AsyncGenerator<any, void>;
