// What waits for the player, wherever they are: their duel, offers of a rematch, and challenges.

/** @import { Duel, Invite, Page } from "../api/types" */
import { isMe } from "../api/account.js";
import { msUntil } from "../api/clock.js";
import { api } from "../api/http.js";
import { Present } from "../api/present.js";
import { session } from "../api/session.js";
import { Topic } from "../lib/topic.js";
import { isOver, sidesOf } from "./live-duel.js";

// More than can end within the time that a rematch stays open.
const LATEST_DUELS = 5;

export class Pending {
  /** @type {Topic<void>} */
  changed = new Topic();
  /** @type {Duel[]} Newest first. */
  #duels = [];
  /** @type {Invite[]} */
  #invites = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    new Present(read, signal).follow({
      take: ([duels, invites]) => {
        this.#duels = duels.map((duel) => this.#newest(duel));
        this.#invites = invites;
        this.changed.emit();
      },
      on: { duel: ({ duel }) => this.takeDuel(duel), invite: ({ invite }) => this.takeInvite(invite) },
    });
    session.changed.on(() => this.changed.emit(), signal);
  }

  /** The player's latest duel, over or not. */
  get latest() {
    return this.#own.at(0);
  }

  get unfinished() {
    return this.#own.find((duel) => !isOver(duel));
  }

  /** The duels whose opponent wants a rematch. */
  get rematches() {
    return this.#own.filter((duel) => sidesOf(duel)[1].wants_rematch && msUntil(duel.rematch_until) > 0);
  }

  get challenges() {
    return this.#invites.filter(
      ({ to, status, expires_at }) => to && isMe(to) && status === "open" && msUntil(expires_at) > 0,
    );
  }

  /** The player's own open invites that someone tried to accept while they were in a duel. */
  get missed() {
    return this.#invites.filter(
      ({ host, missed_at, status, expires_at }) =>
        missed_at && isMe(host) && status === "open" && msUntil(expires_at) > 0,
    );
  }

  /** @param {Duel} duel */
  takeDuel(duel) {
    if (!duel.game) return; // one that is only being watched
    const place = this.#duels.findIndex(({ id }) => id === duel.id);
    if (place >= 0) this.#duels[place] = this.#newest(duel);
    else this.#duels = [duel, ...this.#duels].slice(0, LATEST_DUELS);
    this.changed.emit();
  }

  /** @param {Invite} invite */
  takeInvite(invite) {
    const place = this.#invites.findIndex(({ code }) => code === invite.code);
    if (place < 0) this.#invites.unshift(invite);
    else if (this.#invites[place].status === "open") this.#invites[place] = invite;
    this.changed.emit();
  }

  /** What was read for an earlier session is not this player's. */
  get #own() {
    return this.#duels.filter(({ players }) => players.some(({ user }) => isMe(user)));
  }

  /** @param {Duel} duel */
  #newest(duel) {
    return this.#duels.find(({ id, version }) => id === duel.id && version > duel.version) ?? duel;
  }
}

/** @returns {Promise<[Duel[], Invite[]]>} */
async function read() {
  if (!session.user) return [[], []];
  /** @type {[Page<Duel>, Page<Invite>]} */
  const [duels, invites] = await Promise.all([
    api("GET", `/duels?mode=all&limit=${LATEST_DUELS}`),
    api("GET", "/invites?limit=100"),
  ]);
  return [duels.results, invites.results];
}
