/** @import { User } from "./types" */
import { exclusively } from "../lib/storage.js";
import { api } from "./http.js";
import { session } from "./session.js";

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
