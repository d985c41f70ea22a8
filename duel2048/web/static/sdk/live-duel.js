// A duel, kept current for a player or a spectator. Events carry whole values, so the rule is short: keep
// the duel with the highest `version`, and each player's progress with the highest `seq`.

/** @import { Duel, Events, Player, User } from "#api" */
/** @import { Client } from "./client.js" */
/** @import { ApiError } from "./errors.js" */
import { shrug } from "./errors.js";
import { LiveGame, withoutAhead } from "./live-game.js";
import { Present } from "./present.js";
import { every } from "./timers.js";
import { Topic } from "./topic.js";
import { retrying, until, untilAs } from "./waiting.js";

// A `ready` lapses after 30 seconds.
export const READY_AGAIN_MS = 10_000;
const LONGEST_TIMER_MS = 60_000;

/** @typedef {Pick<Player, "seq" | "moves" | "score" | "best_tile" | "stuck">} Progress */
/** @typedef {"waiting" | "countdown" | "playing" | "time-up" | "finished" | "aborted"} Phase */

/** @param {Duel} duel */
export const isOver = (duel) => duel.status === "finished" || duel.status === "aborted";

/**
 * @param {Duel} duel
 * @param {User | null} reader
 * @returns {Player[]} with the reader first, if they play in it
 */
export const sidesOf = ({ players }, reader) =>
  players[1].user.id === reader?.id ? players.toReversed() : players;

export class LiveDuel {
  /** @type {Topic<void>} The duel, a player's progress or the phase has changed. */
  changed = new Topic();
  /** @type {Topic<Events["reaction"]>} Another player has sent an emoji. */
  reacted = new Topic();
  #client;
  #signal;
  #clockTimer = 0;
  /** @type {ApiError | null} Why a spectator hears nothing. */
  #refusal = null;

  /**
   * @param {Client} client
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async open(client, id, signal) {
    /** @type {Present<Duel>} */
    const present = new Present(client, () => client.api("GET", `/duels/${encodeURIComponent(id)}`), signal);
    const live = new LiveDuel(client, await present.read(), signal);
    present.follow({
      take: (duel) => live.#adopt(duel),
      on: {
        duel: ({ duel }) => live.#adopt(duel),
        progress: (event) => live.#advance(event),
        game_changed: ({ game }) => live.mine?.adopt(game),
      },
    });
    return live;
  }

  /**
   * @param {Client} client
   * @param {Duel} duel
   * @param {AbortSignal} signal
   */
  constructor(client, duel, signal) {
    this.#client = client;
    this.#signal = signal;
    this.duel = shown(duel);
    /** One's own game; null for a spectator. */
    this.mine = duel.game && new LiveGame(client, duel.game, signal);
    if (!this.mine && !isOver(duel)) this.#spectate(signal);
    client.socket.on("reaction", (event) => event.duel === duel.id && this.reacted.emit(event), signal);
    this.#watchClock();
    signal.addEventListener("abort", () => clearTimeout(this.#clockTimer));
  }

  /** What is left on the duel's clock. */
  get msLeft() {
    if (this.duel.status !== "active") return isOver(this.duel) ? 0 : this.lengthMs;
    return Math.max(0, Math.min(this.lengthMs, this.#client.clock.msUntil(this.duel.ends_at)));
  }

  /** Whether a move of one's own would count now. */
  get canMove() {
    if (this.phase !== "playing" || this.mine?.status !== "active") return false;
    const { isWhole, legal } = this.mine.view;
    return !isWhole || legal.length > 0;
  }

  get lengthMs() {
    return (this.duel.rules.seconds ?? 0) * 1000;
  }

  /** @returns {Phase} */
  get phase() {
    const { status, starts_at, ends_at } = this.duel;
    if (status !== "active") return status;
    if (this.#client.clock.msUntil(starts_at) > 0) return "countdown";
    return this.#client.clock.msUntil(ends_at) > 0 ? "playing" : "time-up";
  }

  /** @returns {Player[]} both players, oneself first and as far on as one's board shows */
  get sides() {
    const [first, second] = sidesOf(this.duel, this.#client.session.user);
    if (!this.mine) return [first, second];
    const { game, view, size } = this.mine;
    const best_tile = Math.max(...view.tiles.map((tile) => tile.value));
    const stuck =
      first.stuck ||
      (game.status === "finished" && !game.won && !isOver(this.duel) && view.tiles.length === size ** 2);
    return [{ ...first, score: view.score, moves: view.moves, best_tile, stuck }, second];
  }

  /** Say that one is ready, for as long as it takes. Resolves when the countdown ends, or the duel does. */
  async ready() {
    const say = async () => this.phase === "waiting" && this.act("POST", "ready");
    const started = new AbortController();
    try {
      await retrying(say, this.#signal);
      every(READY_AGAIN_MS, () => say().catch(shrug), started.signal, { now: false });
      await this.#until(() => this.phase !== "waiting" && this.phase !== "countdown");
    } finally {
      started.abort();
    }
  }

  /** @returns {Promise<Duel>} the duel, once it is finished or aborted */
  async result() {
    await this.#until(() => isOver(this.duel));
    return this.duel;
  }

  resign() {
    return retrying(() => this.act("POST", "resign"), this.#signal);
  }

  /** @param {string} emoji one of the config's `reactions` */
  async react(emoji) {
    await this.#client.api("POST", `/duels/${this.duel.id}/reactions`, { emoji });
  }

  /**
   * Call one of the duel's routes. `DELETE` takes a `ready` back, or declines the rematch that an opponent's
   * `wants_rematch` offers.
   * @param {"POST" | "DELETE"} method
   * @param {"ready" | "resign" | "rematch"} route
   */
  async act(method, route) {
    this.#adopt(await this.#client.api(method, `/duels/${this.duel.id}/${route}`));
  }

  /**
   * A player hears of their own duels unasked; a spectator subscribes on each connection.
   * @param {AbortSignal} signal
   */
  #spectate(signal) {
    this.#client.socket
      .subscribe({ duel: this.duel.id }, signal, (reply) => "duel" in reply && this.#adopt(reply.duel))
      .catch((error) => {
        if (signal.aborted) return;
        shrug(error);
        this.#refusal = error;
        this.changed.emit();
      });
  }

  /** @param {() => boolean} holds */
  #until(holds) {
    const test = () => {
      if (holds()) return true;
      if (this.#refusal) throw this.#refusal;
    };
    return this.mine
      ? untilAs(this.#client, this.mine.game.player, test, [this.changed], this.#signal)
      : until(test, [this.changed], this.#signal);
  }

  /** No event tells that the countdown or the clock has run out. */
  #watchClock() {
    clearTimeout(this.#clockTimer);
    const { phase, duel } = this;
    if (this.#signal.aborted || (phase !== "countdown" && phase !== "playing")) return;
    const ms = this.#client.clock.msUntil(phase === "countdown" ? duel.starts_at : duel.ends_at);
    this.#clockTimer = setTimeout(
      () => {
        this.#watchClock();
        this.changed.emit();
      },
      Math.min(Math.ceil(ms), LONGEST_TIMER_MS),
    );
  }

  /** @param {Duel} duel */
  #adopt(duel) {
    if (duel.id !== this.duel.id) return;
    const [newer, older] = duel.version >= this.duel.version ? [duel, this.duel] : [this.duel, duel];
    // Events for spectators leave out an unlisted arena and its nicknames, which this reader may know already.
    const named = newer.arena ? newer : older;
    const players = newer.players.map((player, seat) => ({
      ...furthest(player, older.players[seat]),
      nickname: named.players[seat].nickname,
    }));
    this.duel = shown({ ...newer, arena: named.arena, players });
    if (duel.game && isOver(duel)) this.mine?.adopt(duel.game);
    else if (duel.game) this.mine?.catchUp(duel.game);
    this.#watchClock();
    this.changed.emit();
  }

  /** @param {Events["progress"]} event */
  #advance(event) {
    if (event.duel !== this.duel.id) return;
    const players = this.duel.players.map((player) =>
      player.user.id === event.player ? furthest(player, event) : player,
    );
    this.duel = { ...this.duel, players };
    this.changed.emit();
  }
}

/** @type {(duel: Duel) => Duel} */
const shown = (duel) => ({ ...duel, game: duel.game && withoutAhead(duel.game) });

/** @type {(player: Player, progress: Progress) => Player} */
function furthest(player, { seq, moves, score, best_tile, stuck }) {
  return seq > player.seq ? { ...player, seq, moves, score, best_tile, stuck } : player;
}
