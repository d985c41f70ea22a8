// What even a banned account can do: log out, take its data, and delete itself.

/** @import { User } from "../../api/types" */
import { hasCode, isPassing } from "../../api/errors.js";
import { exportAccount } from "../../api/export.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { site } from "../../api/site.js";
import { recall, remember } from "../../lib/storage.js";
import { navigate } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { confirmed, dialog, formDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { form, passwordField, twiceIfUnanswered } from "../../ui/forms.js";
import { clearNotice, notify, toast } from "../../ui/notices.js";
import { forgetProviderLogin, goToProvider } from "./ways-in.js";

/** @param {User} me */
export const dataButtons = (me) =>
  buttonRow(
    button("Download", download, { icon: "download" }),
    button("Delete account", () => deleteAccount(me), { tone: "danger" }),
  );

export async function logOut() {
  try {
    await api("POST", "/auth/logout");
  } catch (error) {
    if (isPassing(error)) return logOutHereOnly();
    if (!hasCode(error, "unauthenticated")) throw error;
  }
  leave();
}

async function logOutHereOnly() {
  const why = navigator.onLine ? "The server can’t be reached" : "You’re offline";
  const choice = `${why}, so it wasn’t told. This browser can forget your login all the same.`;
  if (!(await confirmed("You’re still logged in", choice, "Forget it here", "Stay logged in"))) return;
  leave();
  toast("This browser has forgotten your login. The server wasn’t told.");
}

const consequences = () =>
  h(
    "p",
    { class: "soft" },
    "Your games and leaderboard places go for good. Opponents keep their duels, without your name.",
  );

/** @param {User & {has_password?: boolean}} me a banned account cannot read whether it has a password */
function deleteAccount({ guest, has_password }) {
  const byProvider =
    !guest &&
    site.oidc &&
    !has_password &&
    button("Sign in again to confirm", () => goToProvider({ confirm: "", next: "/account" }), {
      tone: "danger",
    });
  if (byProvider && has_password === false)
    return dialog("Delete account", (close) => [
      consequences(),
      buttonRow(button("Cancel", close), byProvider),
    ]);
  return formDialog("Delete account", {
    fields: [consequences(), byProvider, !guest && passwordField("Password", "password", "current")],
    tone: "danger",
    submit: deleteWith,
  });
}

/** @param {string} confirmation from signing in again at the provider */
export const deletionForm = (confirmation) =>
  form({
    fields: [consequences()],
    action: "Delete account",
    tone: "danger",
    beside: linkButton("Keep it", "/account"),
    submit: () => deleteWith({ confirmation }),
  });

/** @param {Record<string, string>} proof */
async function deleteWith(proof) {
  const { token } = session;
  const send = () => api("DELETE", "/me", proof, token);
  // If the first has worked, its token is gone.
  await twiceIfUnanswered(send, () =>
    send().catch((error) => hasCode(error, "unauthenticated") || Promise.reject(error)),
  );
  leave();
  toast("Your account is deleted.");
}

/** A banned account cannot adopt a guest, whose only key must then wait until it has logged out. */
export function setGuestAside() {
  if (session.user?.guest) remember("guest-aside", { token: session.token, user: session.user });
}

function leave() {
  forgetProviderLogin();
  session.set(recall("guest-aside") ?? null);
  remember("guest-aside", null);
  navigate("/login", { replace: true });
}

async function download() {
  notify("progress", "Gathering your data…");
  const file = await exportAccount().finally(() => clearNotice("progress"));
  h("a", { href: URL.createObjectURL(file), download: "duel2048-account.json" }).click();
}
