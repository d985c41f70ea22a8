// What even a banned account can do: log out, take its data, and delete itself.

/** @import { User } from "../../api/types" */
import { hasCode, isPassing } from "../../api/errors.js";
import { exportAccount } from "../../api/export.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { navigate } from "../../router.js";
import { button, buttonRow } from "../../ui/buttons.js";
import { confirmed, formDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { passwordField, twiceIfUnanswered } from "../../ui/forms.js";
import { clearNotice, notify, toast } from "../../ui/notices.js";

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

/** @param {User} me */
const deleteAccount = (me) =>
  formDialog("Delete account", {
    fields: [
      h(
        "p",
        { class: "soft" },
        "Your games and leaderboard places go for good. Opponents keep their duels, without your name.",
      ),
      !me.guest && passwordField("Password", "password", "current"),
    ],
    tone: "danger",
    async submit(values) {
      const { token } = session;
      const send = () => api("DELETE", "/me", values, token);
      // If the first has worked, its token is gone.
      await twiceIfUnanswered(send, () =>
        send().catch((error) => hasCode(error, "unauthenticated") || Promise.reject(error)),
      );
      leave();
      toast("Your account is deleted.");
    },
  });

function leave() {
  session.set(null);
  navigate("/login", { replace: true });
}

async function download() {
  notify("progress", "Gathering your data…");
  const file = await exportAccount().finally(() => clearNotice("progress"));
  h("a", { href: URL.createObjectURL(file), download: "duel2048-account.json" }).click();
}
