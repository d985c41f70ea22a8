/** @import { Profile } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { loadConfig } from "../../api/config.js";
import { api } from "../../api/http.js";
import { stale } from "../../api/present.js";
import { session } from "../../api/session.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { formDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { field, passwordField, twiceIfUnanswered } from "../../ui/forms.js";
import { section } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { toast } from "../../ui/notices.js";
import { andBack } from "../../ui/people.js";
import { dataButtons, logOut } from "./leaving.js";
import { tokensSection } from "./tokens.js";

/** @type {Open} */
export async function accountScreen({ signal }) {
  if (!session.user) return { redirect: andBack("/login") };
  const { password_reset: mails } = await loadConfig();
  const [own, tokens] = await Promise.all([
    livePart({ read: () => api("GET", "/me"), draw: (me) => [login(me, mails), data(me)] }, signal),
    tokensSection(signal),
  ]);
  const content = h(
    "div",
    { class: "column account" },
    h("h1", {}, "Account"),
    own.element,
    notices(),
    tokens,
  );
  return { title: "Account", content };
}

/** @type {(me: Profile, mails: boolean) => HTMLElement} */
const login = (me, mails) =>
  me.guest
    ? section(
        "You’re a guest",
        h(
          "p",
          { class: "soft" },
          "Only this browser can reach your games, and it may forget you after a week away. Register to keep them and play on any device.",
        ),
        buttonRow(linkButton("Register", andBack("/register"), { tone: "primary" })),
      )
    : section(
        `Logged in as ${me.username}`,
        h("p", { class: "soft" }, aboutPassword(me, mails)),
        buttonRow(
          me.has_password && button("Change email", () => changeEmail(me)),
          me.has_password && button("Change password", changePassword),
          button("Log out", logOut),
        ),
      );

/** @type {(me: Profile, mails: boolean) => string} */
function aboutPassword(me, mails) {
  if (!me.has_password) return "You sign in through your organisation, so you have no password here.";
  if (mails && me.email) return `Password resets go to ${me.email}.`;
  return `${mails ? "You gave no email" : "This server sends no mail"}, so only its host can reset a lost password.`;
}

const notices = () =>
  section(
    "From the moderators",
    h("p", { class: "soft" }, "What they have done to your account or games, and how your reports ended."),
    buttonRow(linkButton("Notices", "/notices")),
  );

/** @param {Profile} me */
const data = (me) =>
  section(
    "Your data",
    h("p", { class: "soft" }, "Take a copy of all that the server keeps about you, or delete it."),
    dataButtons(me),
  );

/** @param {Profile} me */
const changeEmail = (me) =>
  formDialog("Change email", {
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
      stale.emit();
    },
  });

const changePassword = () =>
  formDialog("Change password", {
    fields: [
      passwordField("Present password", "old_password", "current"),
      passwordField("New password", "new_password", "new"),
    ],
    async submit(values) {
      await twiceIfUnanswered(() => api("POST", "/me/password", values));
      toast("Your password is changed. Your other devices are logged out, and your apps and tokens revoked.");
      stale.emit();
    },
  });
