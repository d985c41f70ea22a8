import type { CreateArenaRequest, CreateDuelRequest, Duel, Invite, JoinQueueRequest, Problem, StartGameRequest, User } from "#api";
import type { App } from "./oauth.js";
import type { Method } from "./http.js";
import type { Store } from "./store.js";
/** @import { CreateArenaRequest, CreateDuelRequest, Duel, Invite, JoinQueueRequest, Problem, StartGameRequest, User } from "#api" */
/** @import { App } from "./oauth.js" */
/** @import { Method } from "./http.js" */
/** @import { Store } from "./store.js" */
import { Analyses } from "./analyses.js";
import { Clock } from "./clock.js";
import { LiveArena } from "./live-arena.js";
import { LiveDuel } from "./live-duel.js";
import { LiveGame } from "./live-game.js";
import { Moderation } from "./moderation.js";
import { People } from "./people.js";
import { LiveSession } from "./session.js";
import { Socket } from "./socket.js";
import { Topic } from "./topic.js";
/** One player's, or one spectator's, connection to one server. */
export declare class Client {
    #private;
    origin: string;
    store: Store;
    session: LiveSession;
    /** @type {Socket} */
    socket: Socket;
    clock: Clock;
    /** @type {People} */
    people: People;
    /** @type {Moderation} */
    moderation: Moderation;
    /** @type {Analyses} */
    analyses: Analyses;
    /** @type {Topic<void>} Emit it to have everything read again. */
    stale: Topic<void>;
    /** @type {Topic<Problem>} A full server has put a request off. Whatever starts a game or a duel waits for room. */
    busy: Topic<Problem>;
    /** @type {AbortSignal} Aborts when the client is closed. */
    signal: AbortSignal;
    /**
     * @param {string | URL} url the server's address
     * @param {object} [options]
     * @param {Store} [options.store] by default `localStorage` in a page, and memory anywhere else
     * @param {new (url: string) => any} [options.WebSocket] for a runtime that has none
     */
    constructor(url: string | URL, { store, WebSocket }?: {
        store?: Store;
        WebSocket?: new (url: string) => any;
    });
    /**
     * Call the REST API as the session's user. Throws ApiError. It gives up after 20 seconds.
     * @param {Method} method
     * @param {string} path below /api/v1, or a list's `next`
     * @param {object} [body]
     * @param {string | null} [token] to call as someone else, or as nobody
     * @returns {Promise<any>} null for a reply with no body, and text for a CSV
     */
    api(method: Method, path: string, body?: object, token?: string | null): Promise<any>;
    /**
     * Every row of a list, such as a leaderboard. Pages are fetched as they are reached.
     * @param {string} path below /api/v1, with any query
     */
    list(path: string): AsyncGenerator<any, void, any>;
    /**
     * The address of the server's consent page. Send the player there, and call `finishSignIn` when they are back.
     * Only the latest sign-in that was begun can be finished.
     * @param {App} app
     */
    beginSignIn(app: App): Promise<string>;
    /**
     * Check `state` and `iss`, trade the code, and take it out of the address bar.
     * Throws ApiError: `access_denied` if the player said no.
     * @param {string | URL} [address] where the player came back to. In a page, the default is its own
     * @returns {Promise<User | null>} whoever is signed in. An address with no answer in it changes nothing
     */
    finishSignIn(address?: string | URL): Promise<User | null>;
    /**
     * @param {string} token such as a bot's named one
     * @returns {Promise<User>}
     */
    useToken(token: string): Promise<User>;
    /**
     * Spectate on a private server. The session then has a token, and no user.
     * @param {string} token a named one with the `watch` scope
     */
    watchWith(token: string): void;
    /**
     * @param {{join_code?: string}} [body] a private server needs its code
     * @returns {Promise<User>} a new guest, whose only key is in this client's store
     */
    guest(body?: {
        join_code?: string;
    }): Promise<User>;
    /** Revoke the session's token, and forget it. */
    signOut(): Promise<void>;
    /**
     * @param {StartGameRequest} [body]
     * @param {AbortSignal} [signal]
     */
    startGame(body?: StartGameRequest, signal?: AbortSignal): Promise<LiveGame>;
    /**
     * A solo game to go on with.
     * @param {string} id
     * @param {AbortSignal} [signal] it is followed until this aborts
     * @returns {Promise<LiveGame>}
     */
    openGame(id: string, signal?: AbortSignal): Promise<LiveGame>;
    /**
     * A duel against the house or a ghost.
     * @param {CreateDuelRequest} body
     * @param {AbortSignal} [signal]
     */
    startDuel(body: CreateDuelRequest, signal?: AbortSignal): Promise<LiveDuel>;
    /**
     * Wait in a queue for an opponent.
     * @param {JoinQueueRequest} [body]
     * @param {AbortSignal} [signal] also leaves the queue
     */
    quickMatch(body?: JoinQueueRequest, signal?: AbortSignal): Promise<LiveDuel>;
    /**
     * Wait until an invite of one's own is accepted. Throws ApiError: `invite_closed` if it ends in another way.
     * @param {Pick<Invite, "code">} invite from `POST /invites`
     * @param {AbortSignal} [signal]
     */
    awaitInvite({ code }: Pick<Invite, "code">, signal?: AbortSignal): Promise<LiveDuel>;
    /**
     * Accept an invite, whatever its rules.
     * @param {string} link or just its code
     * @param {AbortSignal} [signal]
     */
    acceptInvite(link: string, signal?: AbortSignal): Promise<LiveDuel>;
    /**
     * Offer a rematch, or accept the opponent's offer. Throws ApiError: `duel_closed` if it comes to nothing.
     * @param {Pick<Duel, "id">} duel one that is over
     * @param {AbortSignal} [signal] also withdraws the offer
     */
    rematch({ id }: Pick<Duel, "id">, signal?: AbortSignal): Promise<LiveDuel>;
    /**
     * The player's unfinished duel, as after a reload.
     * @param {AbortSignal} [signal]
     */
    currentDuel(signal?: AbortSignal): Promise<LiveDuel | null>;
    /**
     * A duel to play or to watch.
     * @param {string} id
     * @param {AbortSignal} [signal] it is followed until this aborts
     * @returns {Promise<LiveDuel>}
     */
    openDuel(id: string, signal?: AbortSignal): Promise<LiveDuel>;
    /**
     * Host an arena or a tournament. It needs a registered account, and the `organise` scope.
     * @param {CreateArenaRequest} options
     * @param {AbortSignal} [signal] it is followed until this aborts
     * @returns {Promise<LiveArena>}
     */
    createArena(options: CreateArenaRequest, signal?: AbortSignal): Promise<LiveArena>;
    /**
     * An arena to enter, to run or to watch.
     * @param {string} link its link or its short link, or just its id or its code
     * @param {AbortSignal} [signal] it is followed until this aborts
     * @returns {Promise<LiveArena>}
     */
    openArena(link: string, signal?: AbortSignal): Promise<LiveArena>;
    /**
     * Hear of listed duels as they start and finish. Those that do while the socket is down are missed.
     * @param {(duel: Duel) => void} listener
     * @param {{user?: string, signal?: AbortSignal}} [options] `user` is a username, for their duels only
     * @returns {Promise<void>} the server has begun to send them
     */
    feed(listener: (duel: Duel) => void, { user, signal }?: {
        user?: string;
        signal?: AbortSignal;
    }): Promise<void>;
    /**
     * Every listed duel that finishes, once each and oldest first. It waits out a server that is down.
     * @param {object} [options]
     * @param {string | null} [options.after] the `cursor` of the last result dealt with. Without it, from now on
     * @param {boolean} [options.wait] false to stop when there are no more for now
     * @param {AbortSignal} [options.signal]
     */
    results({ after, wait, signal }?: {
        after?: string | null;
        wait?: boolean;
        signal?: AbortSignal;
    }): AsyncGenerator<{
        duel: Duel;
        cursor: string;
    }, void, any>;
    /** Hang up, and stop following everything. The session is kept. */
    close(): void;
}
