/** @import { Adoption, Profile, Session, User } from "./types" */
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
    for (const games of [true, false]) await finishAdopting(games);
    return api("GET", "/me");
  }

  /** @param {Profile | null} me */
  function take(me) {
    if (!me || !isMe(me)) return;
    const { stats, email, has_password, moderator, ...user } = me;
    session.refresh(user);
    session.setBan(null);
    listener(me);
  }

  new Present(read, signal).follow({ take, pollMs: POLL_MS });
}

/**
 * What would come along if the guest logged in to this account, or what did.
 * @param {Session} account
 * @param {string | null} guest_token
 * @returns {Promise<Adoption>}
 */
export const previewAdoption = (account, guest_token) =>
  api("POST", "/me/adopt/preview", { guest_token }, account.token);

/**
 * Go from a guest to an account. The guest's token is their only key, so it is kept until the server has taken
 * what the guest has, or never will.
 * @param {Session} account
 * @param {boolean} games whether those come too
 * @returns {Promise<boolean>} false if nothing has come over, or not yet
 */
export function adoptGuestInto(account, games) {
  remember(keyFor(games, account.user), session.token);
  session.set(account);
  return finishAdopting(games);
}

/** @type {(games: boolean, user: User | null) => string} */
const keyFor = (games, user) => `${games ? "adopting" : "leaving"}.${user?.id}`;

/** @param {boolean} games */
async function finishAdopting(games) {
  const key = keyFor(games, session.user);
  const guest_token = recall(key);
  if (!guest_token) return false;
  try {
    await api("POST", "/me/adopt", { guest_token, games });
  } catch (error) {
    shrug(error);
    if (hasCode(error, "invalid")) remember(key, null);
    return false;
  }
  remember(key, null);
  stale.emit();
  return true;
}
