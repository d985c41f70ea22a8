// Who is playing in this browser. All its tabs share one session.

/** @import { Ban, Session, User } from "./types" */
import { recall, remember, watch } from "../lib/storage.js";
import { Topic } from "../lib/topic.js";

/** @type {Session | null} */
let current = recall("session");
/** @type {Ban | null} */
let ban = null;

export const session = {
  /** @type {Topic<Session | null>} Carries the session as it was before. */
  changed: new Topic(),
  /** @type {Topic<void>} */
  banChanged: new Topic(),

  get token() {
    return current?.token ?? null;
  },

  get user() {
    return current?.user ?? null;
  },

  get ban() {
    return ban;
  },

  /** @param {Ban | null} next */
  setBan(next) {
    if (next?.until === ban?.until) return;
    ban = next;
    this.banChanged.emit();
  },

  /** @param {Session | null} next */
  set(next) {
    remember("session", next);
    adopt(next);
  },

  /** @param {User} user the same account, perhaps with a new name or rating */
  refresh(user) {
    if (current?.user.id === user.id) this.set({ token: current.token, user });
  },

  /** Take up a session that another tab has just begun. */
  reread() {
    if (!current) adopt(recall("session"));
  },
};

/** @param {Session | null} next */
function adopt(next) {
  const before = current;
  current = next;
  if (before?.token !== next?.token) ban = null;
  if (JSON.stringify(before) !== JSON.stringify(next)) session.changed.emit(before);
}

watch("session", () => adopt(recall("session")));
