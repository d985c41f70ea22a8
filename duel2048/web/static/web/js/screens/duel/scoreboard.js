// Both players' names, scores and best tiles, with the clock between them.

/** @import { Duel, Player } from "../../api/types" */
/** @import { LiveDuel } from "../../game/live-duel.js" */
import { isMe } from "../../api/account.js";
import { msUntil } from "../../api/clock.js";
import { socket } from "../../api/socket.js";
import { announce } from "../../ui/announcer.js";
import { chip } from "../../ui/board-view.js";
import { fill, h, setText } from "../../ui/dom.js";
import { number, ratingOf, timeLeft } from "../../ui/format.js";
import { seatName } from "../../ui/seats.js";
import { isUnplayed, seriesOf, subject } from "./outcome.js";

const URGENT_MS = 10_000;
const SPOKEN_AT = ["2:00", "1:00", "0:30", "0:10"];
const REACTION_MS = 2200;

class Side {
  #score = h("b", { class: "side-score" });
  #tile = h("span", { class: "side-tile" });
  #state = h("span", { class: "side-state" });
  #best = 0;

  /**
   * @param {Player} player
   * @param {number} side
   */
  constructor(player, side) {
    this.user = player.user;
    this.name = seatName(player);
    this.element = h(
      "div",
      { class: "side", "data-side": side, role: "group", "aria-label": this.name },
      h("span", { class: "side-name" }, subject(player)),
      this.#score,
      h("span", { class: "side-facts" }, this.#tile, this.#state),
    );
  }

  /** @type {(player: Player, waiting: boolean) => void} */
  draw({ user, score, best_tile, ready, stuck, ghost_of }, waiting) {
    const state = waiting && ready ? "Ready" : stuck && "Stuck";
    const kind = ghost_of ? "Ghost" : user.house ? "House" : user.bot && "Bot";
    const standing = kind || (waiting && !user.guest ? `Rated ${ratingOf(user)}` : "");
    setText(this.#score, number(score));
    setText(this.#state, state || standing);
    this.#state.classList.toggle("soft", !state);
    if (best_tile !== this.#best)
      fill(this.#tile, h("span", { class: "unseen" }, "Best tile "), chip(best_tile));
    this.#best = best_tile;
  }
}

/** @param {Duel} duel */
function standingOf(duel) {
  if (duel.interrupted) return "Interrupted";
  if (isUnplayed(duel)) return "Not played";
  if (duel.previous) return seriesOf(duel);
  if (duel.arena) return "Arena";
  return duel.rated ? "Rated" : "Friendly";
}

export class Scoreboard {
  #clock = h("b", { role: "timer" });
  #caption = h("small");
  #goal = h("small");
  #lead = h("div", { class: "lead", "aria-hidden": "true" }, h("i"), h("i"));
  #live;
  #sides;

  /**
   * @param {LiveDuel} live
   * @param {AbortSignal} signal
   */
  constructor(live, signal) {
    this.#live = live;
    const [first, second] = (this.#sides = live.sides.map((player, side) => new Side(player, side)));
    const clock = h("div", { class: "clock" }, this.#clock, this.#goal, this.#caption);
    this.element = h("div", { class: "scoreboard" }, first.element, clock, second.element, this.#lead);
    socket.on(
      "reaction",
      ({ duel, player, emoji }) => duel === live.duel.id && this.react(player, emoji),
      signal,
    );
  }

  /** The clock and the scores, for screen readers. */
  get summary() {
    const scores = this.#live.sides.map((player) => `${subject(player)} ${number(player.score)}`);
    return `${this.#clock.textContent} left. ${scores.join(", ")}.`;
  }

  draw() {
    const { duel, phase, sides } = this.#live;
    sides.forEach((player, side) => this.#sides[side].draw(player, phase === "waiting"));
    // The head start keeps the first few points from swinging the bar from end to end.
    const [first, second] = sides.map(({ score }) => score + 50);
    this.#lead.style.setProperty("--share", String(first / (first + second)));

    const left = this.#msLeft();
    const before = this.#clock.textContent;
    setText(this.#clock, timeLeft(left));
    this.#clock.classList.toggle("urgent", phase === "playing" && left <= URGENT_MS);
    if (before && before !== timeLeft(left) && SPOKEN_AT.includes(timeLeft(left)))
      announce(this.summary, "standing");

    if (phase === "waiting") setText(this.#caption, `${timeLeft(msUntil(duel.ready_by))} to get ready`);
    else setText(this.#caption, standingOf(duel));
    setText(this.#goal, `First to ${duel.rules.goal}`);
  }

  /** @type {(userId: string, emoji: string) => void} */
  react(userId, emoji) {
    const side = this.#sides.find(({ user }) => user.id === userId);
    if (!side) return;
    side.element.querySelector(".reaction")?.remove();
    const bubble = side.element.appendChild(h("span", { class: "reaction", "aria-hidden": "true" }, emoji));
    setTimeout(() => bubble.remove(), REACTION_MS);
    if (!isMe(side.user)) announce(`${side.name}: ${emoji}`, "reaction");
  }

  #msLeft() {
    const { starts_at, ends_at, finished_at } = this.#live.duel;
    if (!starts_at || !ends_at) return this.#live.lengthMs;
    const left = finished_at ? Date.parse(ends_at) - Date.parse(finished_at) : msUntil(ends_at);
    return Math.max(0, Math.min(left, Date.parse(ends_at) - Date.parse(starts_at)));
  }
}
