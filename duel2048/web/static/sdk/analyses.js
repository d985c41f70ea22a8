/** @import { Analysis, GameAccuracy, Judged, RatingPoint } from "#api" */
/** @import { Client } from "./client.js" */
import { pause, whenThereIsRoom } from "./waiting.js";

const MOVES_IN_A_PAGE = 1000;

/** What was skill in a game and what was luck, and how a player's play has changed. None of it needs a token. */
export class Analyses {
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * Waits while the server works it out, or is full. Throws ApiError: `not_finished` while the game's replay is secret.
   * @param {string} game its id
   * @param {AbortSignal} [signal] stops the wait
   * @returns {Promise<Analysis>}
   */
  of(game, signal) {
    return this.#whenReady(`/games/${encodeURIComponent(game)}/analysis`, signal);
  }

  /**
   * Each move that stands, oldest first.
   * @param {string} game its id
   * @param {AbortSignal} [signal]
   * @returns {AsyncGenerator<Judged, void>}
   */
  async *moves(game, signal) {
    for (let next = `/games/${encodeURIComponent(game)}/analysis/moves?limit=${MOVES_IN_A_PAGE}`; next;) {
      const page = await this.#whenReady(next, signal);
      yield* page.results;
      next = page.next;
    }
  }

  /**
   * @param {string} username
   * @returns {AsyncGenerator<RatingPoint, void>} the rating after each rated duel, newest first
   */
  ratings(username) {
    return this.#client.list(`/users/${encodeURIComponent(username)}/ratings?limit=100`);
  }

  /**
   * @param {string} username
   * @returns {Promise<GameAccuracy[]>} of their latest games, newest first. Some may still be `pending`
   */
  async accuracy(username) {
    return (await this.#client.api("GET", `/users/${encodeURIComponent(username)}/accuracy`)).results;
  }

  /** @type {(path: string, signal?: AbortSignal) => Promise<any>} */
  async #whenReady(path, signal) {
    const wanted = AbortSignal.any([this.#client.signal, signal ?? this.#client.signal]);
    for (;;) {
      const reply = await whenThereIsRoom(() => this.#client.api("GET", path), wanted);
      if (!("retry_after_ms" in reply)) return reply;
      await pause(reply.retry_after_ms, wanted);
    }
  }
}
