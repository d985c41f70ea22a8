/** @import { Method } from "./http.js" */
/** @import { Store } from "./store.js" */
import { Clock } from "./clock.js";
import { request } from "./http.js";
import { LiveDuel } from "./live-duel.js";
import { LiveSession } from "./session.js";
import { Socket } from "./socket.js";
import { browserStore, memoryStore } from "./store.js";
import { Topic } from "./topic.js";

/** One player's, or one spectator's, connection to one server. */
export class Client {
  clock = new Clock();
  /** @type {Topic<void>} Emit it to have everything read again. */
  stale = new Topic();
  #closing = new AbortController();
  /** @type {AbortSignal} Aborts when the client is closed. */
  signal = this.#closing.signal;

  /**
   * @param {string | URL} url the server's address
   * @param {object} [options]
   * @param {Store} [options.store] by default `localStorage` in a page, and memory anywhere else
   * @param {new (url: string) => any} [options.WebSocket] for a runtime that has none
   */
  constructor(url, { store, WebSocket = globalThis.WebSocket } = {}) {
    if (!/^https?:\/\//i.test(String(url)))
      throw new TypeError(`A server's address starts with http:// or https://, and "${url}" does not.`);
    this.origin = new URL(url).origin;
    // The origin is in the keys so that a token never goes to another server.
    this.store = store ?? (globalThis.document ? browserStore(`duel2048.${this.origin}.`) : memoryStore());
    this.session = new LiveSession(this.store, this.signal);
    /** @type {Socket} */
    this.socket = new Socket(this, WebSocket);
    this.socket.on("hello", () => this.stale.emit());
  }

  /**
   * Call the REST API as the session's user. Throws ApiError.
   * @param {Method} method
   * @param {string} path below /api/v1, or a list's `next`
   * @param {object} [body]
   * @param {string | null} [token] to call as someone else, or as nobody
   * @returns {Promise<any>} null for a 204
   */
  api(method, path, body, token = this.session.token) {
    return request(this, method, path, body, token);
  }

  /**
   * A duel to play or to watch.
   * @param {string} id
   * @param {AbortSignal} [signal] it is followed until this aborts
   * @returns {Promise<LiveDuel>}
   */
  openDuel(id, signal) {
    return LiveDuel.open(this, id, this.#connectedUntil(signal));
  }

  /** Hang up, and stop following everything. The session is kept. */
  close() {
    this.#closing.abort();
  }

  /** @param {AbortSignal} [signal] */
  #connectedUntil(signal) {
    this.socket.start();
    return AbortSignal.any(signal ? [this.signal, signal] : [this.signal]);
  }
}
