/** @import { Act, Appeal, Case, CreateActRequest, Notice, Report } from "#api" */
/** @import { Client } from "./client.js" */

/** Reports, notices and appeals, for any player. Cases and acts, for a token with the `moderate` scope. */
export class Moderation {
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * @param {string} user the player's id
   * @param {string} reason
   * @param {string} [game] the id of their game that it is about
   * @returns {Promise<Report>}
   */
  report(user, reason, game) {
    return this.#client.api("POST", "/reports", { user, reason, game });
  }

  /** @returns {AsyncGenerator<Notice, void>} newest first. A banned account can read them, and appeal */
  notices() {
    return this.#client.list("/me/notices");
  }

  /**
   * @param {(notice: Notice) => void} listener is given each new one. Those sent while the socket is down are missed
   * @param {AbortSignal} [signal]
   */
  onNotice(listener, signal) {
    this.#client.socket.start();
    this.#client.socket.on("notice", ({ notice }) => listener(notice), this.#until(signal));
  }

  /**
   * @param {Pick<Notice, "id">} notice one that is `appealable`
   * @param {string} text
   * @returns {Promise<Appeal>}
   */
  appeal({ id }, text) {
    return this.#client.api("POST", `/me/notices/${encodeURIComponent(id)}/appeal`, { text });
  }

  /**
   * @param {{status?: "open" | "closed", player?: string}} [filter] `player` is a username
   * @returns {AsyncGenerator<Case, void>} longest waiting first
   */
  cases({ status = "open", player } = {}) {
    return this.#client.list(
      `/moderation/cases?${new URLSearchParams({ status, ...(player && { player }) })}`,
    );
  }

  /**
   * @param {(added: Case) => void} listener is given each new one. Those added while the socket is down are missed
   * @param {AbortSignal} [signal]
   * @returns {Promise<void>} the server has begun to send them
   */
  async onCase(listener, signal) {
    const { socket } = this.#client;
    const refused = new AbortController();
    const until = AbortSignal.any([this.#until(signal), refused.signal]);
    socket.start();
    socket.on("case", (frame) => listener(frame.case), until);
    try {
      await socket.subscribe({ feed: "cases" }, until);
    } catch (error) {
      refused.abort();
      throw error;
    }
  }

  /**
   * @param {CreateActRequest} body
   * @returns {Promise<Act>}
   */
  act(body) {
    return this.#client.api("POST", "/moderation/acts", body);
  }

  /** @returns {AsyncGenerator<Act, void>} the log, newest first */
  acts() {
    return this.#client.list("/moderation/acts");
  }

  /**
   * @param {Pick<Act, "id">} act
   * @param {string} reason
   * @param {string} [message] for the player
   * @returns {Promise<Act>}
   */
  reverse({ id }, reason, message) {
    return this.#client.api("POST", `/moderation/acts/${id}/reverse`, { reason, message });
  }

  /** @param {AbortSignal} [signal] */
  #until(signal) {
    return AbortSignal.any([this.#client.signal, signal ?? this.#client.signal]);
  }
}
