// The page's one WebSocket. It reconnects by itself, and every connection begins with a `hello` event: the
// cue to read again whatever may have changed in the meantime.

/** @import { Events } from "./types" */
import { Topic } from "../lib/topic.js";
import { observeServerTime } from "./clock.js";
import { ApiError, hasCode, shrug, unreachable } from "./errors.js";
import { api } from "./http.js";
import { session } from "./session.js";

const BAD_TOKEN = 4401;
const PING_MS = 3000;
const SILENCE_MS = 8000;
const RETRY_MS = { first: 250, most: 4000 };
// A drop shorter than this is not worth telling the player about.
const GRACE_MS = 700;

class Socket {
  /** @type {"connecting" | "open" | "lost" | "banned"} */
  state = "connecting";
  /** @type {Topic<void>} */
  stateChanged = new Topic();

  /** @type {Topic<any>} */
  #events = new Topic();
  /** @type {Map<string, {resolve: (frame: any) => void, reject: (error: ApiError) => void, at: number}>} */
  #asked = new Map();
  /** @type {WebSocket | null} */
  #ws = null;
  #lastRef = 0;
  #failures = 0;
  #heardAt = 0;
  #retryTimer = 0;
  #graceTimer = 0;

  start() {
    session.changed.on((before) => {
      if ((before?.token ?? null) !== session.token) this.#connect();
    });
    addEventListener("online", () => this.#connect());
    addEventListener("offline", () => this.#retry());
    document.addEventListener("visibilitychange", () => this.#ping());
    setInterval(() => this.#ping(), PING_MS);
    this.#connect();
  }

  /**
   * @template {keyof Events} T
   * @param {T} type
   * @param {(event: Events[T]) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.#events.on((frame) => frame.type === type && listener(frame), signal);
  }

  /**
   * Send a frame and await its reply. Throws ApiError: `unreachable` if the socket is down or drops first.
   * @param {{type: string} & Record<string, unknown>} frame
   * @returns {Promise<any>}
   */
  request(frame) {
    return new Promise((resolve, reject) => {
      if (this.state !== "open") return reject(unreachable());
      const ref = String(++this.#lastRef);
      this.#asked.set(ref, { resolve, reject, at: performance.now() });
      this.#ws?.send(JSON.stringify({ ...frame, ref }));
    });
  }

  #connect() {
    this.#hangUp();
    const ws = (this.#ws = new WebSocket(`${location.origin.replace("http", "ws")}/ws/v1`));
    const startedAt = (this.#heardAt = performance.now());
    ws.onopen = () => ws.send(JSON.stringify({ type: "auth", token: session.token }));
    ws.onmessage = ({ data }) => this.#receive(JSON.parse(data), startedAt);
    ws.onclose = ({ code }) => (code === BAD_TOKEN ? this.#askWhy() : this.#retry());
  }

  #hangUp() {
    clearTimeout(this.#retryTimer);
    if (this.#ws) {
      this.#ws.onopen = this.#ws.onmessage = this.#ws.onclose = null;
      this.#ws.close();
      this.#ws = null;
    }
    for (const { reject } of this.#asked.values()) reject(unreachable());
    this.#asked.clear();
    if (this.state !== "lost") this.#enter("connecting");
  }

  #retry() {
    this.#hangUp();
    this.#graceTimer ||= setTimeout(() => this.#enter("lost"), GRACE_MS);
    // Jitter keeps the players of a restarted server from all coming back at once.
    const wait = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.most);
    this.#retryTimer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  /** REST says why a token was refused. If it was revoked, that ends the session, and we connect anew. */
  async #askWhy() {
    this.#hangUp();
    const { token } = session;
    const error = await api("GET", "/me").catch((error) => error);
    if (token !== session.token) return;
    if (hasCode(error, "banned")) this.#enter("banned");
    else this.#retry();
  }

  /**
   * @param {any} frame
   * @param {number} startedAt
   */
  #receive(frame, startedAt) {
    this.#heardAt = performance.now();
    const asked = this.#asked.get(frame.ref);
    this.#asked.delete(frame.ref);
    if (frame.server_time) observeServerTime(frame.server_time, asked?.at ?? startedAt);
    if (frame.type === "hello") {
      this.#failures = 0;
      this.#enter("open");
      this.#ping();
    }
    if (!asked) this.#events.emit(frame);
    else if (frame.type === "error") asked.reject(new ApiError(frame));
    else asked.resolve(frame);
  }

  /** Keeps the clock right, and notices a connection that died without closing, as phones' do. */
  #ping() {
    if (!this.#ws) return;
    const awaiting = this.state !== "open" || this.#asked.size > 0;
    if (!awaiting) {
      this.#heardAt = performance.now(); // a hidden tab's timers run late: count from the question
      this.request({ type: "ping" }).catch(shrug);
    } else if (performance.now() - this.#heardAt > SILENCE_MS) this.#retry();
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
