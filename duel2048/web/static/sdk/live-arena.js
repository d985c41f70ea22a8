// An arena, kept current for a player or an onlooker. As with a duel, the copy with the highest `version` is kept.

/** @import { Arena, ChangeArenaRequest, Duel, Round, Standing } from "#api" */
/** @import { Client } from "./client.js" */
/** @import { LiveDuel } from "./live-duel.js" */
import { hasCode, shrug } from "./errors.js";
import { Present } from "./present.js";
import { every } from "./timers.js";
import { Topic } from "./topic.js";
import { retrying, until, whenThereIsRoom } from "./waiting.js";

const TOP = 10;
const POLL_MS = 3000;

/** @typedef {"scheduled" | "running" | "closing" | "finished" | "cancelled"} ArenaPhase */

export class LiveArena {
  /** @type {Topic<void>} The arena or its standings have changed. */
  changed = new Topic();
  #client;
  #signal;

  /**
   * @param {Client} client
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async open(client, id, signal) {
    const path = `/arenas/${encodeURIComponent(id)}`;
    // In this order, so that the standings are never older than the version says.
    /** @returns {Promise<{arena: Arena, top: Standing[]}>} */
    const read = async () => ({
      arena: await client.api("GET", path),
      top: (await client.api("GET", `${path}/standings?limit=${TOP}`)).results,
    });
    const present = new Present(client, read, signal);
    const live = new LiveArena(client, await read(), signal);
    present.follow({ take: (now) => live.#adopt(now), on: { arena: (event) => live.#adopt(event) } });
    client.socket
      .subscribe({ arena: live.arena.id }, signal, (reply) => "top" in reply && live.#adopt(reply))
      .catch((error) => {
        if (signal.aborted) return;
        shrug(error);
        every(POLL_MS, () => present.refresh(), signal); // the socket follows all that it may
      });
    return live;
  }

  /**
   * @param {Client} client
   * @param {{arena: Arena, top: Standing[]}} first
   * @param {AbortSignal} signal
   */
  constructor(client, { arena, top }, signal) {
    this.#client = client;
    this.#signal = signal;
    this.arena = arena;
    /** The first ten standings. One's own is `arena.me`. */
    this.top = top;
  }

  /** @returns {ArenaPhase} by the server's clock. While `closing`, nobody is paired and the last duels are played out */
  get phase() {
    const { status, starts_at, ends_at } = this.arena;
    if (status === "finished" || status === "cancelled") return status;
    if (this.#client.clock.msUntil(starts_at) > 0) return "scheduled";
    return this.#client.clock.msUntil(ends_at) > 0 ? "running" : "closing";
  }

  /** Whether it still pairs players, or will. A new one can enter if `arena.entry` is open too. */
  get isOpen() {
    return this.phase === "scheduled" || this.phase === "running";
  }

  get isOver() {
    return this.phase === "finished" || this.phase === "cancelled";
  }

  /**
   * Enter, and wait for an opponent. It waits out a server that is down. Not calling it again is a pause.
   * @param {object} [options]
   * @param {string} [options.nickname] the name to go by in this arena
   * @param {AbortSignal} [options.signal] pauses, and stops following the duel
   * @returns {Promise<LiveDuel | null>} the player's unfinished duel, or null once the arena pairs them no more
   */
  async nextDuel({ nickname, signal } = {}) {
    const wanted = AbortSignal.any(signal ? [this.#signal, signal] : [this.#signal]);
    try {
      return await retrying(
        () => this.#client.quickMatch({ arena: this.arena.id, nickname }, wanted),
        wanted,
      );
    } catch (error) {
      if (hasCode(error, "arena_closed")) return null;
      throw error;
    }
  }

  /** @returns {Promise<Standing[]>} the first ten, once it is finished or cancelled */
  async result() {
    await until(() => this.isOver, [this.changed], this.#signal);
    return this.top;
  }

  /**
   * @param {number} [round] only this one
   * @returns {Promise<Round[]>} a tournament's rounds that have begun, with their pairings
   */
  async rounds(round) {
    const found = [];
    for await (const each of this.#client.list(`${this.#path}/rounds${round ? `?round=${round}` : ""}`))
      found.push(each);
    return found;
  }

  /**
   * @param {"standings.csv" | "duels.csv" | "replays.json"} name
   * @returns {Promise<string>} the file's text, ready to be saved
   */
  async download(name) {
    const content = await this.#client.api("GET", `${this.#path}/${name}`);
    // Reading it as text took off the mark by which a spreadsheet knows UTF-8.
    return typeof content === "string" ? `\ufeff${content}` : JSON.stringify(content);
  }

  /** As its host: start it now, or as soon as a full server has room. */
  async start() {
    const arena = await whenThereIsRoom(() => this.#client.api("POST", `${this.#path}/start`), this.#signal);
    this.#adopt({ arena, top: this.top });
  }

  /** @param {ChangeArenaRequest} changes as its host, such as `{ entry: "closed" }` */
  async change(changes) {
    this.#adopt({ arena: await this.#client.api("PATCH", this.#path, changes), top: this.top });
  }

  /** @param {number} minutes as its host, to add to one that ends by the clock */
  async extend(minutes) {
    const length = (Date.parse(this.arena.ends_at) - Date.parse(this.arena.starts_at)) / 60_000;
    await this.change({ minutes: Math.round(length) + minutes });
  }

  /**
   * As its host: make a finished duel count for nothing.
   * @param {string} id the duel's
   * @param {string} [reason] for the moderators' log
   * @returns {Promise<Duel>}
   */
  voidDuel(id, reason) {
    return this.#client.api("POST", `${this.#path}/duels/${encodeURIComponent(id)}/void`, { reason });
  }

  /** As its host: cancel it before the start, or close it early after. */
  async end() {
    await this.#client.api("DELETE", this.#path);
  }

  /** @param {string} player the user's id or username of a player whom the host removes for good */
  async remove(player) {
    await this.#client.api("DELETE", `${this.#path}/players/${encodeURIComponent(player)}`);
  }

  get #path() {
    return `/arenas/${this.arena.id}`;
  }

  /** @param {{arena: Arena, top: Standing[]}} now */
  #adopt({ arena, top }) {
    if (arena.id !== this.arena.id || arena.version < this.arena.version) return;
    [this.arena, this.top] = [arena, top];
    this.changed.emit();
  }
}
