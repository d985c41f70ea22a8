// A client's one WebSocket. It reconnects by itself, and every connection begins with a `hello` event: the
// cue to read again whatever may have changed in the meantime.

/** @import { Events, Replies, Requests } from "#api" */
/** @import { Client } from "./client.js" */
import { ApiError, shrug, unreachable } from "./errors.js";
import { Topic } from "./topic.js";
import { retrying, until } from "./waiting.js";

const BAD_TOKEN = 4401;
const TOO_MANY = 4429;
const MEMBERS_ONLY = { code: "unauthenticated", detail: "This server is private. Sign in first." };
// A connection can die without closing, as phones' do. So a quiet one is pinged. One that owes an answer
// counts as stalled, and is given up some time after.
const QUIET_MS = { usual: 3000, urgent: 500 };
const STALLED_MS = 1300;
const DEAD_MS = 5000;
const HELLO_MS = 10_000;
const RETRY_MS = { first: 250, most: 4000 };
// Waits shorter than these are not worth telling the player about.
const GRACE_MS = { connecting: 2000, dropped: 700 };

export class Socket {
  /** @type {"connecting" | "open" | "stalled" | "lost" | "banned" | "refused" | "closed"} */
  state = "connecting";
  /** @type {Topic<void>} */
  stateChanged = new Topic();
  /** @type {Topic<any>} Every frame that is not a reply. */
  events = new Topic();
  /** Whether anyone is looking at the tab. */
  isWatched = true;
  /** Whether the server closed the last connection as one too many. */
  isSurplus = false;

  /** @type {Map<string, {resolve: (frame: any) => void, reject: (error: ApiError) => void, at: number}>} */
  #asked = new Map();
  /** @type {WebSocket | null} */
  #ws = null;
  /** @type {Map<string, number>} How many follow each thing. The server keeps one subscription for them all. */
  #followers = new Map();
  #lastRef = 0;
  #failures = 0;
  #urgencies = 0;
  /** For the next step, if nothing is heard first: to ping, to give up, or to connect again. */
  #timer = 0;
  #graceTimer = 0;
  #isStarted = false;
  #client;
  #WebSocket;

  /**
   * @param {Client} client
   * @param {(new (url: string) => any) | undefined} WebSocket
   */
  constructor(client, WebSocket) {
    this.#client = client;
    this.#WebSocket = WebSocket;
    client.signal.addEventListener("abort", () => {
      this.#hangUp();
      this.#enter("closed");
    });
  }

  /** Connect, and stay connected as the session's user. Starting again does nothing. */
  start() {
    if (this.#isStarted) return;
    const { session } = this.#client;
    this.connect();
    this.#isStarted = true;
    session.changed.on((before) => {
      if ((before?.token ?? null) !== session.token) this.connect();
    });
    session.banChanged.on(() => this.connect());
  }

  /** Whether a frame can be sent. */
  get isUp() {
    return this.state === "open" || this.state === "stalled";
  }

  /** Whether the server has been out of reach for long enough to say so. */
  get isCutOff() {
    return this.state !== "open" && this.state !== "connecting";
  }

  /**
   * @template {keyof Events} T
   * @param {T} type
   * @param {(event: Events[T]) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.events.on((frame) => frame.type === type && listener(frame), signal);
  }

  /**
   * Send a frame and await its reply. Throws ApiError: `unreachable` if the socket is down or drops first.
   * @template {keyof Requests} T
   * @param {Requests[T] & {type: T}} frame
   * @returns {Promise<Replies[T]>}
   */
  request(frame) {
    return new Promise((resolve, reject) => {
      if (this.state === "refused") return reject(new ApiError(MEMBERS_ONLY));
      if (!this.isUp) return reject(unreachable());
      const ref = String(++this.#lastRef);
      this.#asked.set(ref, { resolve, reject, at: performance.now() });
      this.#ws?.send(JSON.stringify({ ...frame, ref }));
      if (this.#asked.size === 1) this.#listen();
    });
  }

  /**
   * Subscribe now and on each new connection, until the signal aborts.
   * @param {Omit<Requests["subscribe"], "type" | "ref">} fields
   * @param {AbortSignal} signal
   * @param {(reply: Replies["subscribe"]) => void} [take] is given each reply
   * @returns {Promise<void>} the first reply has come. Rejects if that is a refusal, or the signal aborts first
   */
  async subscribe(fields, signal, take = () => {}) {
    signal.throwIfAborted();
    const key = JSON.stringify(fields);
    this.#followers.set(key, (this.#followers.get(key) ?? 0) + 1);
    signal.addEventListener("abort", () => {
      const others = (this.#followers.get(key) ?? 0) - 1;
      if (others) return this.#followers.set(key, others);
      this.#followers.delete(key);
      this.request({ type: "unsubscribe", ...fields }).catch(shrug);
    });
    const ask = async () => {
      await until(() => this.isUp || this.state === "refused", [this.stateChanged], signal);
      take(await this.request({ type: "subscribe", ...fields }));
    };
    await retrying(ask, signal);
    this.on("hello", () => retrying(ask, signal).catch((error) => signal.aborted || shrug(error)), signal);
  }

  /** Test the connection, and set the clock by it. */
  ping() {
    if (!this.#asked.size) this.request({ type: "ping" }).catch(shrug);
  }

  /** @param {boolean} now */
  setWatched(now) {
    this.isWatched = now;
    if (now && !this.#ws) this.connect();
    else this.ping();
  }

  /** @param {AbortSignal} signal until it aborts, a stall shows within two seconds, though nothing is sent */
  watchClosely(signal) {
    if (signal.aborted) return;
    this.#urgencies++;
    signal.addEventListener("abort", () => this.#urgencies--);
    this.ping();
  }

  connect() {
    const { origin, session, signal } = this.#client;
    if (signal.aborted) return;
    if (!this.#WebSocket)
      throw new TypeError("There is no WebSocket here. Use Node 22, or give the Client one as `WebSocket`.");
    this.#hangUp();
    if (session.ban) return this.#enter("banned");
    this.#graceTimer ||= setTimeout(() => this.#enter("lost"), GRACE_MS.connecting);
    this.#next(HELLO_MS, () => this.drop());
    /** @type {WebSocket} */
    const ws = (this.#ws = new this.#WebSocket(`${origin.replace("http", "ws")}/ws/v1?size=all`));
    const startedAt = performance.now();
    ws.onopen = () => ws.send(JSON.stringify({ type: "auth", token: session.token }));
    ws.onmessage = ({ data }) => this.#receive(JSON.parse(data), startedAt);
    ws.onerror = () => this.drop(); // in Node, a connection that fails need not also close
    ws.onclose = ({ code }) => {
      if (code === BAD_TOKEN && !session.token) {
        this.#hangUp();
        return this.#enter("refused"); // by a private server, until there is a session
      }
      this.isSurplus = code === TOO_MANY;
      this.drop();
      // REST says why the token was refused, and the session follows: it ends, or is banned.
      if (code === BAD_TOKEN) this.#client.api("GET", "/me").catch(shrug);
    };
  }

  /** Give this connection up, and try again soon. */
  drop() {
    if (this.state === "closed") return;
    this.#hangUp();
    this.#graceTimer ||= setTimeout(() => this.#enter("lost"), GRACE_MS.dropped);
    // Coming back would close another tab's connection, and so on round to the one that is being played in.
    if (this.isSurplus && !this.isWatched) return;
    // Jitter keeps the players of a restarted server from all coming back at once.
    const wait = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.most);
    this.#next(wait * (0.5 + Math.random() / 2), () => this.connect());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#ws) {
      this.#ws.onopen = this.#ws.onmessage = this.#ws.onclose = null;
      this.#ws.onerror = () => {}; // the `ws` package throws an error that nobody listens to
      this.#ws.close();
      this.#ws = null;
    }
    for (const { reject } of this.#asked.values()) reject(unreachable());
    this.#asked.clear();
    this.#enter(this.state === "stalled" || this.state === "lost" ? "lost" : "connecting");
  }

  /**
   * @param {any} frame
   * @param {number} startedAt
   */
  #receive(frame, startedAt) {
    const asked = this.#asked.get(frame.ref);
    this.#asked.delete(frame.ref);
    if (frame.server_time) this.#client.clock.observe(frame.server_time, asked?.at ?? startedAt);
    // An event is no sign that our own frames get through.
    if (frame.type === "hello" || (this.isUp && (asked || !this.#asked.size))) {
      this.#failures = 0;
      this.isSurplus = false;
      this.#enter("open");
      this.#listen();
    }
    if (frame.type === "hello") this.ping();
    if (!asked) this.events.emit(frame);
    else if (frame.type === "error") asked.reject(new ApiError(frame));
    else asked.resolve(frame);
  }

  /** Count the silence from now. */
  #listen() {
    if (!this.#asked.size)
      return this.#next(QUIET_MS[this.#urgencies ? "urgent" : "usual"], () => this.ping());
    this.#next(STALLED_MS, () => {
      this.#enter("stalled");
      this.#next(DEAD_MS, () => this.drop());
    });
  }

  /**
   * @param {number} ms
   * @param {() => void} step
   */
  #next(ms, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, ms);
  }

  /** @param {Socket["state"]} state */
  #enter(state) {
    if (state !== "connecting") {
      clearTimeout(this.#graceTimer);
      this.#graceTimer = 0;
    }
    if (state === this.state) return;
    this.state = state;
    this.stateChanged.emit();
  }
}
