// A duel, kept current for a player or a spectator. Events carry whole values, so the rule is short: keep
// the duel with the highest `version`, and each player's progress with the highest `seq`.

/** @import { Duel, Events, Player, Progress } from "../api/types" */
import { isMe } from "../api/account.js";
import { msUntil } from "../api/clock.js";
import { shrug } from "../api/errors.js";
import { api } from "../api/http.js";
import { Present } from "../api/present.js";
import { socket } from "../api/socket.js";
import { Topic } from "../lib/topic.js";
import { LiveGame } from "./live-game.js";

/** @typedef {"waiting" | "countdown" | "playing" | "time-up" | "finished" | "aborted"} Phase */

/** @param {Duel} duel */
export const isOver = (duel) => duel.status === "finished" || duel.status === "aborted";

/**
 * @param {Duel} duel
 * @returns {Player[]} with the reader first, if they play in it
 */
export const sidesOf = ({ players }) => (isMe(players[1].user) ? players.toReversed() : players);

export class LiveDuel {
  /** @type {Topic<void>} */
  changed = new Topic();

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async open(id, signal) {
    /** @type {Present<Duel>} */
    const present = new Present(() => api("GET", `/duels/${id}`), signal);
    const live = new LiveDuel(await present.read(), signal);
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
   * @param {Duel} duel
   * @param {AbortSignal} signal
   */
  constructor(duel, signal) {
    this.duel = duel;
    /** One's own game; null for a spectator. */
    this.mine = duel.game && new LiveGame(duel.game, signal);
    if (!this.mine && !isOver(duel)) this.#spectate(signal);
  }

  get lengthMs() {
    return (this.duel.rules.seconds ?? 0) * 1000;
  }

  /** @returns {Phase} */
  get phase() {
    const { status, starts_at, ends_at } = this.duel;
    if (status !== "active") return status;
    if (msUntil(starts_at) > 0) return "countdown";
    return msUntil(ends_at) > 0 ? "playing" : "time-up";
  }

  /** @returns {Player[]} both players, oneself first and as far on as one's board shows */
  get sides() {
    const [first, second] = sidesOf(this.duel);
    if (!this.mine) return [first, second];
    const { game, view, size } = this.mine;
    const best_tile = Math.max(...view.tiles.map((tile) => tile.value));
    const stuck =
      first.stuck ||
      (game.status === "finished" && !game.won && !isOver(this.duel) && view.tiles.length === size ** 2);
    return [{ ...first, score: view.score, moves: game.moves, best_tile, stuck }, second];
  }

  /**
   * @param {"POST" | "DELETE"} method
   * @param {"ready" | "resign" | "rematch"} route
   */
  async act(method, route) {
    this.#adopt(await api(method, `/duels/${this.duel.id}/${route}`));
  }

  /**
   * A player hears of their own duels unasked; a spectator subscribes on each connection.
   * @param {AbortSignal} signal
   */
  #spectate(signal) {
    if (signal.aborted) return;
    /** @param {"subscribe" | "unsubscribe"} type */
    const ask = (type) => socket.request({ type, duel: this.duel.id });
    const subscribe = () => ask("subscribe").then(({ duel }) => this.#adopt(duel), shrug);
    socket.on("hello", subscribe, signal);
    signal.addEventListener("abort", () => ask("unsubscribe").catch(shrug));
    subscribe();
  }

  /** @param {Duel} duel */
  #adopt(duel) {
    if (duel.id !== this.duel.id) return;
    const [newer, older] = duel.version >= this.duel.version ? [duel, this.duel] : [this.duel, duel];
    const players = newer.players.map((player, seat) => furthest(player, older.players[seat]));
    this.duel = { ...newer, players };
    if (duel.game && isOver(duel)) this.mine?.adopt(duel.game);
    else if (duel.game) this.mine?.catchUp(duel.game);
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

/** @type {(player: Player, progress: Progress) => Player} */
function furthest(player, { seq, moves, score, best_tile, stuck }) {
  return seq > player.seq ? { ...player, seq, moves, score, best_tile, stuck } : player;
}
