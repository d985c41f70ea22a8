/** @import { Profile, Session, User } from "./types" */
import { exclusively, recall, remember } from "../lib/storage.js";
import { hasCode, shrug } from "./errors.js";
import { api } from "./http.js";
import { Present, stale } from "./present.js";
import { session } from "./session.js";

// No event tells of a new name, and a banned account has no socket to hear that its ban is over.
const POLL_MS = 15_000;

/**
 * The session's user, who becomes a guest if there is none. Only playing needs one: looking around does not.
 * @returns {Promise<User>}
 */
export function ensurePlayer() {
  return exclusively("guest", async () => {
    session.reread();
    if (session.user) return session.user;
    const guest = await api("POST", "/auth/guest");
    session.set(guest);
    return guest.user;
  });
}

/** @param {User} user */
export const isMe = (user) => user.id === session.user?.id;

/**
 * Keep the session's user, and their ban, as the server has them.
 * @param {(me: Profile) => void} listener is given each reading
 * @param {AbortSignal} signal
 */
export function followAccount(listener, signal) {
  /** @returns {Promise<Profile | null>} */
  async function read() {
    if (!session.user) return null;
    await finishAdopting();
    return api("GET", "/me");
  }

  /** @param {Profile | null} me */
  function take(me) {
    if (!me || !isMe(me)) return;
    const { stats, email, ...user } = me;
    session.refresh(user);
    session.setBan(null);
    listener(me);
  }

  new Present(read, signal).follow({ take, pollMs: POLL_MS });
}

/**
 * Go from a guest to an account, with the guest's games. The guest's token is their only key, so it is kept
 * until the server has taken the games, or never will.
 * @param {Session} account
 * @returns {Promise<boolean>} false if the games have not come over, or not yet
 */
export function adoptGuestInto(account) {
  remember(`adopting.${account.user.id}`, session.token);
  session.set(account);
  return finishAdopting();
}

async function finishAdopting() {
  const key = `adopting.${session.user?.id}`;
  const guest_token = recall(key);
  if (!guest_token) return false;
  try {
    await api("POST", "/me/adopt", { guest_token });
  } catch (error) {
    shrug(error);
    if (hasCode(error, "invalid")) remember(key, null);
    return false;
  }
  remember(key, null);
  stale.emit();
  return true;
}
