/** @import { Acquaintance, Follower, Following, Preferences, Tie } from "#api" */
/** @import { Client } from "./client.js" */

/** Follows, blocks, and who may challenge the player. An app's token needs the `social` scope. */
export class People {
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** @param {string} username */
  async follow(username) {
    await this.#client.api("PUT", `/me/following/${encodeURIComponent(username)}`);
  }

  /** @param {string} username */
  async unfollow(username) {
    await this.#client.api("DELETE", `/me/following/${encodeURIComponent(username)}`);
  }

  /** @returns {Promise<Following[]>} all of them. `online` and `duel` are known only of those who follow back */
  following() {
    return this.#all("/me/following");
  }

  /** @returns {Promise<Follower[]>} */
  followers() {
    return this.#all("/me/followers");
  }

  /** @param {string} username */
  async block(username) {
    await this.#client.api("PUT", `/me/blocks/${encodeURIComponent(username)}`);
  }

  /** @param {string} username */
  async unblock(username) {
    await this.#client.api("DELETE", `/me/blocks/${encodeURIComponent(username)}`);
  }

  /** @returns {Promise<Tie[]>} */
  blocks() {
    return this.#all("/me/blocks");
  }

  /**
   * @param {string} username
   * @returns {Promise<Acquaintance>} how the player stands with them, and their head-to-head `record`
   */
  acquaintance(username) {
    return this.#client.api("GET", `/me/people/${encodeURIComponent(username)}`);
  }

  /** @returns {Promise<Preferences>} */
  preferences() {
    return this.#client.api("GET", "/me/preferences");
  }

  /**
   * @param {Partial<Preferences>} changes
   * @returns {Promise<Preferences>}
   */
  changePreferences(changes) {
    return this.#client.api("PATCH", "/me/preferences", changes);
  }

  /** @param {string} path */
  async #all(path) {
    const rows = [];
    for await (const row of this.#client.list(`${path}?limit=100`)) rows.push(row);
    return rows;
  }
}
