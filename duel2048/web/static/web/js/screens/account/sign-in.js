/** @import { Session, User } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { ApiError, hasCode, shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { site } from "../../api/site.js";
import { isScreen, navigate } from "../../router.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { field, form, passwordField } from "../../ui/forms.js";
import { toast } from "../../ui/notices.js";
import { andBack, profilePath } from "../../ui/people.js";
import { withRoom } from "../../ui/room.js";
import { askAboutGuest, switchFromGuest } from "./guest.js";
import { joinCodeField } from "./join.js";
import { setGuestAside } from "./leaving.js";
import { providerButton, termsNote } from "./ways-in.js";

/** @param {{hint?: string}} [options] */
export const usernameField = (options) =>
  field(
    "Username",
    {
      name: "username",
      autocomplete: "username",
      autocapitalize: "none",
      spellcheck: "false",
      autofocus: true,
    },
    options,
  );

const mayRegister = !site.private || site.join_code;

/** @type {(credentials: Record<string, string>) => Promise<Session>} */
const logIn = ({ username, password }) =>
  withRoom(() => api("POST", "/auth/login", { username, password }, null));

/**
 * Become the account that has just signed in.
 * @param {Session} account
 * @param {URLSearchParams} query
 * @returns {Promise<boolean>} false if a guest would rather stay one
 */
export async function enter(account, query) {
  const before = session.user;
  if (account.user.banned) {
    // It is let in, to read its notices and appeal.
    setGuestAside();
    session.set(account);
    navigate("/account", { replace: true });
    return true;
  }
  if (!before?.guest) {
    session.set(account);
    goOn(query, before, account.user);
    return true;
  }
  const answer = await askAboutGuest(account);
  if (answer) goOn(query, before, account.user, await switchFromGuest(account, answer === "bring"));
  else await api("POST", "/auth/logout", undefined, account.token).catch(shrug);
  return Boolean(answer);
}

/** @param {unknown} error the refusal of a banned account's login has a session in it */
function sessionIfBanned(error) {
  const { token, user } = error instanceof ApiError ? error.problem : {};
  if (!token || !user) throw error;
  return { token, user };
}

/** @type {Open} */
export async function loginScreen({ query }) {
  const login = form({
    fields: [usernameField(), passwordField("Password", "password", "current")],
    action: "Log in",
    tone: site.oidc ? "plain" : "primary",
    submit: async (credentials) => enter(await logIn(credentials).catch(sessionIfBanned), query),
  });
  return cardScreen(
    { title: "Log in" },
    providerButton(),
    login,
    h("p", {}, h("a", { href: andBack("/reset") }, "Forgot your password?")),
    mayRegister &&
      h(
        "p",
        { class: "soft" },
        "New here? ",
        h("a", { href: andBack("/register") }, "Register"),
        session.user?.guest && " to keep this guest’s games.",
      ),
  );
}

/** @type {Open} */
export async function registerScreen({ query, signal }) {
  const before = session.user;
  if (before && !before.guest) return { redirect: "/account" };
  if (!mayRegister) return { redirect: andBack("/login") };
  // However it comes about: a guest whose reply was lost finds out from the next reading of the account.
  session.changed.on(() => session.user && !session.user.guest && goOn(query, before, session.user), signal);

  let inDoubt = false;
  /** @param {Record<string, string>} values */
  async function submit({ email, join_code, ...credentials }) {
    try {
      // A guest's token goes along, so the guest becomes the account.
      session.set(
        await withRoom(() =>
          api("POST", "/auth/register", { ...credentials, join_code, email: email || undefined }),
        ),
      );
    } catch (error) {
      // With no reply, the account may have been made. If it was, its password opens it.
      inDoubt ||= hasCode(error, "unreachable", "unavailable");
      const account = inDoubt && !hasCode(error, "invalid") && (await logIn(credentials).catch(shrug));
      if (!account) throw error;
      session.set(account);
    }
  }

  const register = form({
    fields: [
      usernameField({ hint: "2 to 30 letters, digits, - or _" }),
      passwordField("Password", "password", "new"),
      field(
        "Email (optional)",
        { name: "email", type: "email", autocomplete: "email", required: false },
        { hint: "Only for resetting your password." },
      ),
      site.private && joinCodeField(),
      termsNote(),
    ],
    action: "Register",
    tone: site.oidc ? "plain" : "primary",
    blame: { username_taken: "username", forbidden: "join_code" },
    submit,
  });
  return cardScreen(
    { title: "Register", text: "Keep your games, and earn a rating." },
    providerButton(),
    register,
    h("p", { class: "soft" }, "Have an account? ", h("a", { href: andBack("/login") }, "Log in")),
  );
}

/**
 * Return to where the player was.
 * @param {URLSearchParams} query
 * @param {User | null} before
 * @param {User} user
 */
export function goOn(query, before, user, news = "") {
  const next = query.get("next") ?? "";
  const [path] = next.split("?");
  const wasOwnProfile = before && path === profilePath(before);
  navigate(wasOwnProfile ? profilePath(user) : isScreen(path) ? next : "/", { replace: true });
  toast(`Welcome, ${user.username}.${news}`);
}
