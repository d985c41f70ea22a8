// Who is playing. Clients that share a store, as a site's tabs do, share one session.

/** @import { Session, User } from "#api" */
/** @import { Store } from "./store.js" */
import { Topic } from "./topic.js";

/** @typedef {{until: string | null}} Ban `until` is null for good */
/** @typedef {{token: string, user: null}} Watching */

export class LiveSession {
  /** @type {Topic<Session | Watching | null>} Carries the session as it was before. */
  changed = new Topic();
  /** @type {Topic<void>} */
  banChanged = new Topic();

  /** @type {Session | Watching | null} */
  #current;
  /** @type {Ban | null} */
  #ban = null;
  #store;

  /**
   * @param {Store} store
   * @param {AbortSignal} signal
   */
  constructor(store, signal) {
    this.#store = store;
    this.#current = store.recall("session");
    store.watch?.("session", () => this.#adopt(store.recall("session")), signal);
  }

  get token() {
    return this.#current?.token ?? null;
  }

  get user() {
    return this.#current?.user ?? null;
  }

  get ban() {
    return this.#ban;
  }

  /** @param {Ban | null} next */
  setBan(next) {
    if (next?.until === this.#ban?.until) return;
    this.#ban = next;
    this.banChanged.emit();
  }

  /** @param {Session | Watching | null} next */
  set(next) {
    this.#store.remember("session", next);
    this.#adopt(next);
  }

  /** @param {User} user the same account, perhaps with a new name or rating */
  refresh(user) {
    if (this.#current?.user?.id === user.id) this.set({ token: this.#current.token, user });
  }

  /** Take up a session that another tab has just begun. */
  reread() {
    if (!this.#current) this.#adopt(this.#store.recall("session"));
  }

  /** @param {Session | Watching | null} next */
  #adopt(next) {
    const before = this.#current;
    this.#current = next;
    if (before?.token !== next?.token) this.#ban = null;
    if (JSON.stringify(before) !== JSON.stringify(next)) this.changed.emit(before);
  }
}
