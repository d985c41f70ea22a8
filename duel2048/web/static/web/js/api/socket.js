// The page's one WebSocket. It reconnects by itself, and every connection begins with a `hello` event: the
// cue to read again whatever may have changed in the meantime.

/** @import { Events } from "./types" */
import { Topic } from "../lib/topic.js";
import { observeServerTime } from "./clock.js";
import { ApiError, shrug, unreachable } from "./errors.js";
import { api } from "./http.js";
import { session } from "./session.js";

const BAD_TOKEN = 4401;
const TOO_MANY = 4429;
// A connection can die without closing, as phones' do. So a quiet one is pinged. One that owes an answer
// counts as stalled, and is given up some time after.
const QUIET_MS = { usual: 3000, urgent: 500 };
const STALLED_MS = 1300;
const DEAD_MS = 5000;
const HELLO_MS = 10_000;
const RETRY_MS = { first: 250, most: 4000 };
// Waits shorter than these are not worth telling the player about.
const GRACE_MS = { connecting: 2000, dropped: 700 };

class Socket {
  /** @type {"connecting" | "open" | "stalled" | "lost" | "banned"} */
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
  #lastRef = 0;
  #failures = 0;
  #urgencies = 0;
  /** For the next step, if nothing is heard first: to ping, to give up, or to connect again. */
  #timer = 0;
  #graceTimer = 0;

  start() {
    session.changed.on((before) => {
      if ((before?.token ?? null) !== session.token) this.connect();
    });
    session.banChanged.on(() => this.connect());
    this.connect();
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
   * @param {{type: string} & Record<string, unknown>} frame
   * @returns {Promise<any>}
   */
  request(frame) {
    return new Promise((resolve, reject) => {
      if (!this.isUp) return reject(unreachable());
      const ref = String(++this.#lastRef);
      this.#asked.set(ref, { resolve, reject, at: performance.now() });
      this.#ws?.send(JSON.stringify({ ...frame, ref }));
      if (this.#asked.size === 1) this.#listen();
    });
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
    this.#hangUp();
    if (session.ban) return this.#enter("banned");
    this.#graceTimer ||= setTimeout(() => this.#enter("lost"), GRACE_MS.connecting);
    this.#next(HELLO_MS, () => this.drop());
    const ws = (this.#ws = new WebSocket(`${location.origin.replace("http", "ws")}/ws/v1?size=all`));
    const startedAt = performance.now();
    ws.onopen = () => ws.send(JSON.stringify({ type: "auth", token: session.token }));
    ws.onmessage = ({ data }) => this.#receive(JSON.parse(data), startedAt);
    ws.onclose = ({ code }) => {
      this.isSurplus = code === TOO_MANY;
      this.drop();
      // REST says why the token was refused, and the session follows: it ends, or is banned.
      if (code === BAD_TOKEN) api("GET", "/me").catch(shrug);
    };
  }

  /** Give this connection up, and try again soon. */
  drop() {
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
    if (frame.server_time) observeServerTime(frame.server_time, asked?.at ?? startedAt);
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

export const socket = new Socket();
