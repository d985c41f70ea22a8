/** @import { CreateArenaRequest, CreateDuelRequest, Duel, Invite, JoinQueueRequest, Problem, StartGameRequest, User } from "#api" */
/** @import { App } from "./oauth.js" */
/** @import { Method } from "./http.js" */
/** @import { Store } from "./store.js" */
import { Analyses } from "./analyses.js";
import { Clock } from "./clock.js";
import { hasCode } from "./errors.js";
import { followFeed, readResults } from "./feeds.js";
import { request, rowsOf } from "./http.js";
import { LiveArena } from "./live-arena.js";
import { isOver, LiveDuel } from "./live-duel.js";
import { LiveGame } from "./live-game.js";
import { Moderation } from "./moderation.js";
import { consentAddress, redeem } from "./oauth.js";
import { awaitAcceptance, awaitMatch, awaitRematch } from "./pairing.js";
import { People } from "./people.js";
import { LiveSession } from "./session.js";
import { Socket } from "./socket.js";
import { browserStore, memoryStore } from "./store.js";
import { Topic } from "./topic.js";
import { whenThereIsRoom } from "./waiting.js";

/** One player's, or one spectator's, connection to one server. */
export class Client {
  clock = new Clock();
  /** @type {People} */
  people = new People(this);
  /** @type {Moderation} */
  moderation = new Moderation(this);
  /** @type {Analyses} */
  analyses = new Analyses(this);
  /** @type {Topic<void>} Emit it to have everything read again. */
  stale = new Topic();
  /** @type {Topic<Problem>} A full server has put a request off. Whatever starts a game or a duel waits for room. */
  busy = new Topic();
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
   * Call the REST API as the session's user. Throws ApiError. It gives up after 20 seconds.
   * @param {Method} method
   * @param {string} path below /api/v1, or a list's `next`
   * @param {object} [body]
   * @param {string | null} [token] to call as someone else, or as nobody
   * @returns {Promise<any>} null for a reply with no body, and text for a CSV
   */
  api(method, path, body, token = this.session.token) {
    return request(this, method, path, body, token);
  }

  /**
   * Every row of a list, such as a leaderboard. Pages are fetched as they are reached.
   * @param {string} path below /api/v1, with any query
   */
  list(path) {
    return rowsOf(this, path);
  }

  /**
   * The address of the server's consent page. Send the player there, and call `finishSignIn` when they are back.
   * Only the latest sign-in that was begun can be finished.
   * @param {App} app
   */
  beginSignIn(app) {
    return consentAddress(this, app);
  }

  /**
   * Check `state` and `iss`, trade the code, and take it out of the address bar.
   * Throws ApiError: `access_denied` if the player said no.
   * @param {string | URL} [address] where the player came back to. In a page, the default is its own
   * @returns {Promise<User | null>} whoever is signed in. An address with no answer in it changes nothing
   */
  async finishSignIn(address = globalThis.location?.href) {
    if (!address) throw new TypeError("Outside a page, give the address that the player came back to.");
    const token = await redeem(this, new URL(address));
    return token ? this.useToken(token) : this.session.user;
  }

  /**
   * @param {string} token such as a bot's named one
   * @returns {Promise<User>}
   */
  async useToken(token) {
    token = token.trim();
    const { stats, email, has_password, moderator, ...user } = await this.api("GET", "/me", undefined, token);
    this.session.set({ token, user });
    return user;
  }

  /**
   * Spectate on a private server. The session then has a token, and no user.
   * @param {string} token a named one with the `watch` scope
   */
  watchWith(token) {
    this.session.set({ token: token.trim(), user: null });
  }

  /**
   * @param {{join_code?: string}} [body] a private server needs its code
   * @returns {Promise<User>} a new guest, whose only key is in this client's store
   */
  async guest(body) {
    const session = await this.#withRoom(() => this.api("POST", "/auth/guest", body, null));
    this.session.set(session);
    return session.user;
  }

  /** Revoke the session's token, and forget it. */
  async signOut() {
    try {
      await this.api("POST", "/auth/logout");
    } catch (error) {
      if (!hasCode(error, "unauthenticated")) throw error;
    }
    this.session.set(null);
  }

  /**
   * @param {StartGameRequest} [body]
   * @param {AbortSignal} [signal]
   */
  async startGame(body = {}, signal) {
    this.socket.start(); // where that fails, no game is left behind
    const { id } = await this.#withRoom(() => this.api("POST", "/games", body), signal);
    return this.openGame(id, signal);
  }

  /**
   * A solo game to go on with.
   * @param {string} id
   * @param {AbortSignal} [signal] it is followed until this aborts
   * @returns {Promise<LiveGame>}
   */
  async openGame(id, signal) {
    return this.#follow((until) => LiveGame.open(this, id, until), signal);
  }

  /**
   * A duel against the house or a ghost.
   * @param {CreateDuelRequest} body
   * @param {AbortSignal} [signal]
   */
  async startDuel(body, signal) {
    this.socket.start();
    const { id } = await this.#withRoom(() => this.api("POST", "/duels", body), signal);
    return this.openDuel(id, signal);
  }

  /**
   * Wait in a queue for an opponent.
   * @param {JoinQueueRequest} [body]
   * @param {AbortSignal} [signal] also leaves the queue
   */
  async quickMatch(body = {}, signal) {
    return this.openDuel(await this.#follow((until) => awaitMatch(this, body, until), signal), signal);
  }

  /**
   * Wait until an invite of one's own is accepted. Throws ApiError: `invite_closed` if it ends in another way.
   * @param {Pick<Invite, "code">} invite from `POST /invites`
   * @param {AbortSignal} [signal]
   */
  async awaitInvite({ code }, signal) {
    return this.openDuel(await this.#follow((until) => awaitAcceptance(this, code, until), signal), signal);
  }

  /**
   * Accept an invite, whatever its rules.
   * @param {string} link or just its code
   * @param {AbortSignal} [signal]
   */
  async acceptInvite(link, signal) {
    this.socket.start();
    const path = `/invites/${encodeURIComponent(/\/i\/([\w-]+)/.exec(link)?.[1] ?? link.trim())}`;
    const { rules } = await this.#withRoom(() => this.api("GET", path), signal);
    const { id } = await this.#withRoom(
      () => this.api("POST", `${path}/accept`, { size: rules.size }),
      signal,
    );
    return this.openDuel(id, signal);
  }

  /**
   * Offer a rematch, or accept the opponent's offer. Throws ApiError: `duel_closed` if it comes to nothing.
   * @param {Pick<Duel, "id">} duel one that is over
   * @param {AbortSignal} [signal] also withdraws the offer
   */
  async rematch({ id }, signal) {
    return this.openDuel(await this.#follow((until) => awaitRematch(this, id, until), signal), signal);
  }

  /**
   * The player's unfinished duel, as after a reload.
   * @param {AbortSignal} [signal]
   */
  async currentDuel(signal) {
    const [latest] = (await this.#withRoom(() => this.api("GET", "/duels?mode=all&limit=1"), signal)).results;
    return latest && !isOver(latest) ? this.openDuel(latest.id, signal) : null;
  }

  /**
   * A duel to play or to watch.
   * @param {string} id
   * @param {AbortSignal} [signal] it is followed until this aborts
   * @returns {Promise<LiveDuel>}
   */
  async openDuel(id, signal) {
    return this.#follow((until) => LiveDuel.open(this, id, until), signal);
  }

  /**
   * Host an arena or a tournament. It needs a registered account, and the `organise` scope.
   * @param {CreateArenaRequest} options
   * @param {AbortSignal} [signal] it is followed until this aborts
   * @returns {Promise<LiveArena>}
   */
  async createArena(options, signal) {
    const { id } = await this.#withRoom(() => this.api("POST", "/arenas", options), signal);
    return this.openArena(id, signal);
  }

  /**
   * An arena to enter, to run or to watch.
   * @param {string} link its link or its short link, or just its id or its code
   * @param {AbortSignal} [signal] it is followed until this aborts
   * @returns {Promise<LiveArena>}
   */
  async openArena(link, signal) {
    const named = /\/[aj]\/([\w-]+)/i.exec(link)?.[1] ?? link.trim();
    return this.#withRoom(async () => {
      const id = /^\w{8}$/.test(named.replaceAll("-", ""))
        ? (await this.api("GET", `/arenas/codes/${named}`)).id
        : named;
      return this.#follow((until) => LiveArena.open(this, id, until), signal);
    }, signal);
  }

  /**
   * Hear of listed duels as they start and finish. Those that do while the socket is down are missed.
   * @param {(duel: Duel) => void} listener
   * @param {{user?: string, signal?: AbortSignal}} [options] `user` is a username, for their duels only
   * @returns {Promise<void>} the server has begun to send them
   */
  async feed(listener, { user, signal } = {}) {
    await this.#follow((until) => followFeed(this, listener, user, until), signal);
  }

  /**
   * Every listed duel that finishes, once each and oldest first. It waits out a server that is down.
   * @param {object} [options]
   * @param {string | null} [options.after] the `cursor` of the last result dealt with. Without it, from now on
   * @param {boolean} [options.wait] false to stop when there are no more for now
   * @param {AbortSignal} [options.signal]
   */
  results({ after = null, wait = true, signal } = {}) {
    return readResults(this, after, wait, AbortSignal.any([this.signal, signal ?? this.signal]));
  }

  /** Hang up, and stop following everything. The session is kept. */
  close() {
    this.#closing.abort();
  }

  /**
   * @template T
   * @param {() => Promise<T>} call
   * @param {AbortSignal} [signal]
   */
  #withRoom(call, signal) {
    return whenThereIsRoom(call, AbortSignal.any([this.signal, signal ?? this.signal]));
  }

  /**
   * Begin something that needs the socket. If that fails, none of its listeners is left.
   * @template T
   * @param {(until: AbortSignal) => Promise<T>} begin
   * @param {AbortSignal} [signal]
   */
  async #follow(begin, signal) {
    this.socket.start();
    const failed = new AbortController();
    try {
      return await begin(AbortSignal.any([this.signal, signal ?? this.signal, failed.signal]));
    } catch (error) {
      failed.abort();
      throw error;
    }
  }
}
