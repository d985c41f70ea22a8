// One's own game, solo or in a duel: what the server has stored, and the inputs on their way to it.
//
// An input is sent at once, without waiting for earlier replies, and drawn at once. Its number is its place
// in the queue, so sending it again after any doubt is safe: the server skips what it already has.
// Whoever holds a LiveGame gives it the game's events (`adopt`) and readings (`catchUp`).

/** @import { Action, Direction, Game, Step } from "#api" */
/** @import { Tile } from "./board.js" */
/** @import { Client } from "./client.js" */
/** @import { Position, View } from "./foresight.js" */
import { become, cellsOf, isDirection, place, slide } from "./board.js";
import { ApiError, hasCode, isPassing } from "./errors.js";
import { foresee, viewOf } from "./foresight.js";
import { Present } from "./present.js";
import { Topic } from "./topic.js";
import { untilAs } from "./waiting.js";

// The most that the server takes in a frame, and recognises as a retry.
const QUEUE_LIMIT = 256;
const RETRY_MS = 500;

/** @type {(game: Game) => Game} So that a client which shows all that it is given shows no tile too soon. */
export const withoutAhead = (game) => ({ ...game, ahead: [] });

export class LiveGame {
  /** @type {Topic<Step[]>} Carries the steps that the server has just confirmed, if any. */
  changed = new Topic();
  /** @type {Topic<ApiError>} A refusal that the game's own state does not explain. */
  refused = new Topic();
  /** How many moves were drawn, but reached the server after their duel had ended. */
  takenBack = 0;

  /** @type {Action[]} Not yet confirmed; the first is input number `game.seq + 1`. */
  #queue = [];
  /** How many of the queue are in flight. */
  #sent = 0;
  /** Rises whenever what is in flight is given up on, so that those frames' refusals are ignored. */
  #round = 0;
  #holdTimer = 0;
  /** @type {Tile[]} */
  #tiles;
  /** @type {Position[]} After each of the queue's first inputs, for as far as their tiles are known. */
  #foreseen = [];
  /** @type {Game} With its tiles ahead, which `game` leaves out. */
  #stored;
  #client;
  #signal;

  /**
   * A solo game that keeps itself current.
   * @param {Client} client
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async open(client, id, signal) {
    /** @type {Present<Game>} */
    const present = new Present(client, () => client.api("GET", `/games/${encodeURIComponent(id)}`), signal);
    const live = new LiveGame(client, await present.read(), signal);
    present.follow({
      take: (game) => live.catchUp(game),
      on: { game_changed: ({ game }) => live.adopt(game) },
    });
    return live;
  }

  /**
   * @param {Client} client
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(client, game, signal) {
    this.#client = client;
    this.#signal = signal;
    this.#stored = game;
    this.game = withoutAhead(game);
    this.size = game.board.length;
    this.#tiles = become([], game.board.flat());
    this.#restoreQueue();
    client.socket.on("hello", () => this.settled || this.#resendIn(0), signal);
    this.#send();
  }

  /** Whether every input has been confirmed. */
  get settled() {
    return this.#queue.length === 0;
  }

  /** @returns {View} what to draw: the stored game with the queued inputs on top */
  get view() {
    return viewOf(this.#stored, this.#lastKnown, this.#queue.slice(this.#foreseen.length));
  }

  /** The game's status, counting a `continue` that is on its way. */
  get status() {
    return this.game.status === "paused" && this.#queue[0] === "continue" ? "active" : this.game.status;
  }

  /**
   * Send an action without waiting. Up to 256 can be unconfirmed, and they wait out a lost connection.
   * @param {Action} action
   * @returns {boolean} false if it was not sent: it is sure to do nothing, or too many are unconfirmed
   */
  play(action) {
    if (!this.#mayWork(action) || this.#queue.length >= QUEUE_LIMIT) return false;
    this.#queue.push(action);
    this.#send();
    this.#announce([]);
    return true;
  }

  /**
   * Play an action and wait until the server has stored it, across any loss of the connection.
   * @param {Action} action
   * @returns {Promise<Game>} the stored game, which lacks the action if it ended or another device moved first
   */
  async move(action) {
    await this.#playUntil(action, () => this.settled);
    return this.game;
  }

  /**
   * Play a slide and wait only until its tile is known, which in a duel is usually at once.
   * @param {Direction} direction
   * @returns {Promise<View>}
   */
  async slide(direction) {
    await this.#playUntil(direction, () => this.view.isWhole);
    return this.view;
  }

  /** @returns {Promise<Game>} the game, once the server has answered every input */
  async stored() {
    await untilAs(this.#client, this.game.player, () => this.settled, [this.changed], this.#signal);
    return this.game;
  }

  /**
   * @param {Action} action
   * @param {() => boolean} holds
   */
  async #playUntil(action, holds) {
    this.#signal.throwIfAborted();
    if (!this.play(action) && this.status !== "finished")
      throw new RangeError(`The game cannot take "${action}" now.`);
    const done = new AbortController();
    /** @type {ApiError | undefined} */
    let refusal;
    this.refused.on((error) => (refusal = error), done.signal);
    try {
      await untilAs(this.#client, this.game.player, holds, [this.changed], this.#signal);
    } finally {
      done.abort();
    }
    if (refusal) throw refusal;
  }

  /**
   * Take a newer state of this game, wherever it came from.
   * @param {Game} game
   * @param {Step[]} [steps] the inputs that led to it, if they are known
   */
  adopt(game, steps = []) {
    const advance = game.seq - this.game.seq;
    const ended = game.status === "finished" && this.game.status !== "finished";
    if (game.id !== this.game.id || advance < 0 || (advance === 0 && !ended)) return;

    const movesDrawn = this.view.moves;
    this.#tiles = this.#tilesOf(game, steps);
    this.#stored = game;
    this.game = withoutAhead(game);
    this.#queue.splice(0, advance);
    this.#sent = Math.max(0, this.#sent - advance);
    if (this.status !== "active") this.#dropQueue();
    if (ended && game.duel) this.takenBack = Math.max(0, movesDrawn - game.moves);
    this.#announce(steps);
  }

  /**
   * The tiles of a newer state, which keep the identity of those drawn. It uses up what was foreseen of it.
   * @param {Game} game
   * @param {Step[]} steps
   */
  #tilesOf(game, steps) {
    const [advance, cells] = [game.seq - this.game.seq, game.board.flat()];
    const foreseen = this.#foreseen.splice(0, advance).at(advance - 1);
    if (foreseen && String(cellsOf(foreseen.tiles, this.size)) === String(cells)) return foreseen.tiles;
    this.#foreseen = [];

    let tiles = this.#tiles;
    // Past an undo, or an input that was sent twice and so has no step, the rest would slide the wrong board.
    const unseen = steps.filter(({ seq }) => seq > this.game.seq);
    if (unseen.length === advance && unseen.every(({ action }) => action !== "undo")) {
      for (const { action, spawn } of unseen) {
        if (spawn && isDirection(action))
          tiles = place(slide(tiles, action, this.size).tiles, spawn, this.size);
      }
    }
    return become(tiles, cells);
  }

  /**
   * Take a reading of the game, unless an input is on its way. Its reply brings the game too, and tells our
   * inputs from another device's.
   * @param {Game} game
   */
  catchUp(game) {
    if (this.settled) this.adopt(game);
  }

  /** @param {Action} action */
  #mayWork(action) {
    if (action === "continue") return this.status === "paused";
    if (this.status !== "active") return false;
    if (action === "undo") return !this.settled || this.game.undos_left > 0;
    // Until the board is whole there is no telling: a tile yet to come may open the way.
    const { isWhole, legal } = this.view;
    return !isWhole || legal.includes(action);
  }

  /** @returns {Position} */
  get #lastKnown() {
    return this.#foreseen.at(-1) ?? { tiles: this.#tiles, score: this.game.score, moves: this.game.moves };
  }

  #foreseeQueue() {
    for (const action of this.#queue.slice(this.#foreseen.length)) {
      const position = foresee(this.#stored, this.#lastKnown, action);
      if (!position) return;
      this.#foreseen.push(position);
    }
  }

  async #send() {
    const { socket } = this.#client;
    const actions = this.#queue.slice(this.#sent);
    if (!actions.length || this.#holdTimer || !socket.isUp) return;
    const [round, seq] = [this.#round, this.game.seq + this.#sent + 1];
    this.#sent = this.#queue.length;
    try {
      const reply = await socket.request({ type: "input", game: this.game.id, seq, actions });
      this.adopt(reply.game, reply.steps);
      if (reply.stopped)
        throw new ApiError({ ...reply, code: reply.stopped, detail: "That move was refused." });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.problem.game) this.adopt(error.problem.game);
      if (round === this.#round) this.#recover(error);
    }
  }

  /** @param {ApiError} error */
  #recover(error) {
    if (isPassing(error) || hasCode(error, "too_fast", "not_started", "seq_gap")) {
      return this.#resendIn(error.problem.retry_after_ms ?? RETRY_MS);
    }
    if (hasCode(error, "nothing_to_undo", "not_paused")) {
      this.#queue.shift(); // it took no number, so those behind it move up
      this.#resendIn(0);
    } else {
      this.#dropQueue();
      if (!hasCode(error, "seq_conflict", "game_over", "paused")) this.refused.emit(error);
    }
    this.#announce([]);
  }

  /** @param {number} ms */
  #resendIn(ms) {
    this.#round++;
    this.#sent = 0;
    clearTimeout(this.#holdTimer);
    this.#holdTimer = setTimeout(() => {
      this.#holdTimer = 0;
      this.#send();
    }, ms);
  }

  #dropQueue() {
    this.#round++;
    this.#sent = 0;
    this.#queue = [];
    this.#foreseen = [];
  }

  /** @param {Step[]} steps */
  #announce(steps) {
    this.#foreseeQueue();
    const unconfirmed = this.settled ? null : { seq: this.game.seq, actions: this.#queue };
    this.#client.store.remember(`queue.${this.game.id}`, unconfirmed);
    this.changed.emit(steps);
  }

  /** Take up the inputs that were still unconfirmed when a tab was closed or reloaded. */
  #restoreQueue() {
    /** @type {{seq: number, actions: Action[]} | null} */
    const saved = this.#client.store.recall(`queue.${this.game.id}`);
    if (saved && saved.seq <= this.game.seq) this.#queue = saved.actions.slice(this.game.seq - saved.seq);
    if (this.status !== "active") this.#queue = [];
    this.#announce([]);
  }
}
