/** @import { Profile } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { navigate } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { dialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { field, form, passwordField } from "../../ui/forms.js";
import { section } from "../../ui/lists.js";
import { toast } from "../../ui/notices.js";

/** @type {Open} */
export async function accountScreen() {
  if (!session.user) return { redirect: "/login?next=/account" };
  /** @type {Profile} */
  const me = await api("GET", "/me");
  const login = me.guest
    ? section(
        "You’re a guest",
        h(
          "p",
          { class: "soft" },
          "Only this browser can reach your games. Register to keep them and play on any device.",
        ),
        buttonRow(linkButton("Register", "/register", { tone: "primary" })),
      )
    : section(
        `Logged in as ${me.username}`,
        h(
          "p",
          { class: "soft" },
          me.email ? `Password resets go to ${me.email}.` : "With no email, a lost password can’t be reset.",
        ),
        buttonRow(
          button("Change email", () => changeEmail(me)),
          button("Change password", changePassword),
          button("Log out", logOut),
        ),
      );
  const data = section(
    "Your data",
    h("p", { class: "soft" }, "Take a copy of all that the server keeps about you, or delete it."),
    buttonRow(
      button("Download", download, { icon: "download" }),
      button("Delete account", () => deleteAccount(me), { tone: "danger" }),
    ),
  );
  return {
    title: "Account",
    content: h("div", { class: "column account" }, h("h1", {}, "Account"), login, data),
  };
}

/**
 * @param {string} title also the label of the button that submits
 * @param {Omit<Parameters<typeof form>[0], "action">} options
 */
const ask = (title, { submit, ...options }) =>
  dialog(title, (close) => [
    form({
      ...options,
      action: title,
      beside: button("Cancel", close),
      submit: (values) => submit(values).then(() => close()),
    }),
  ]);

/** @param {Profile} me */
const changeEmail = (me) =>
  ask("Change email", {
    fields: [
      field("Email", {
        name: "email",
        type: "email",
        autocomplete: "email",
        value: me.email,
        required: false,
      }),
      passwordField("Password", "password", "current"),
    ],
    async submit(values) {
      await api("PATCH", "/me", values);
      navigate("/account");
    },
  });

const changePassword = () =>
  ask("Change password", {
    fields: [
      passwordField("Present password", "old_password", "current"),
      passwordField("New password", "new_password", "new"),
    ],
    async submit(values) {
      await api("POST", "/me/password", values);
      toast("Your password is changed, and your other devices are logged out.");
    },
  });

/** @param {Profile} me */
const deleteAccount = (me) =>
  ask("Delete account", {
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
      await api("DELETE", "/me", values);
      leave();
      toast("Your account is deleted.");
    },
  });

async function logOut() {
  await api("POST", "/auth/logout");
  leave();
}

function leave() {
  session.set(null);
  navigate("/login", { replace: true });
}

async function download() {
  const file = new Blob([JSON.stringify(await api("GET", "/me/export"), null, 2)], {
    type: "application/json",
  });
  h("a", { href: URL.createObjectURL(file), download: "duel2048-account.json" }).click();
}
