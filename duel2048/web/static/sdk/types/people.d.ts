/** @import { Acquaintance, Follower, Following, Preferences, Tie } from "#api" */
/** @import { Client } from "./client.js" */
import type { Acquaintance, Follower, Following, Preferences, Tie } from "#api";
import type { Client } from "./client.js";
/** Follows, blocks, and who may challenge the player. An app's token needs the `social` scope. */
export declare class People {
    #private;
    /** @param {Client} client */
    constructor(client: Client);
    /** @param {string} username */
    follow(username: string): Promise<void>;
    /** @param {string} username */
    unfollow(username: string): Promise<void>;
    /** @returns {Promise<Following[]>} all of them. `online` and `duel` are known only of those who follow back */
    following(): Promise<Following[]>;
    /** @returns {Promise<Follower[]>} */
    followers(): Promise<Follower[]>;
    /** @param {string} username */
    block(username: string): Promise<void>;
    /** @param {string} username */
    unblock(username: string): Promise<void>;
    /** @returns {Promise<Tie[]>} */
    blocks(): Promise<Tie[]>;
    /**
     * @param {string} username
     * @returns {Promise<Acquaintance>} how the player stands with them, and their head-to-head `record`
     */
    acquaintance(username: string): Promise<Acquaintance>;
    /** @returns {Promise<Preferences>} */
    preferences(): Promise<Preferences>;
    /**
     * @param {Partial<Preferences>} changes
     * @returns {Promise<Preferences>}
     */
    changePreferences(changes: Partial<Preferences>): Promise<Preferences>;
}
