import type { Client } from "./client.js";
export type App = {
    /**
     * any name of up to 100 characters, which the player is shown
     */
    clientId: string;
    /**
     * where the player comes back to. In a page, the default is that page
     */
    redirectUri?: string;
    /**
     * separated by spaces. The default is `play`
     */
    scope?: string;
};
/**
 * @param {Client} client
 * @param {App} app
 * @returns {Promise<string>}
 */
export declare function consentAddress({ origin, store }: Client, { clientId, redirectUri, scope }: App): Promise<string>;
/**
 * @param {Client} client
 * @param {URL} address where the player came back to
 * @returns {Promise<string | null>} a token, or null if the address holds no answer
 */
export declare function redeem(client: Client, address: URL): Promise<string | null>;
