// Asking for a password-reset mail, and the page that its link opens. The code is in the link's fragment,
// which no server or log sees.

/** @import { Open, Screen } from "../../router.js" */
import { loadConfig } from "../../api/config.js";
import { hasCode } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { navigate } from "../../router.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { field, form, passwordField, twiceIfUnanswered } from "../../ui/forms.js";
import { toast } from "../../ui/notices.js";

/** @type {Open} */
export async function resetScreen() {
  // A mail reader may take the sentence's punctuation for part of the link.
  const code = /[\w-]+/.exec(location.hash)?.[0];
  if (!code) return askForLink("Reset your password", "");
  try {
    await api("POST", "/auth/password-reset/check", { code }, null);
  } catch (error) {
    if (hasCode(error, "banned")) return cardScreen({ title: "This account is banned" });
    if (!hasCode(error, "invalid")) throw error;
    return askForLink("This link no longer works", "It has been used, or has expired. ");
  }
  return choosePassword(code);
}

/** @type {(title: string, why: string) => Promise<Screen>} */
async function askForLink(title, why) {
  if (!(await loadConfig()).password_reset) {
    const text = `${why}This server sends no mail. Ask whoever runs this server for a link to choose a new password, and tell them your username.`;
    return cardScreen({ title, text });
  }
  const text = `${why}We’ll mail you a link to choose a new password.`;
  const sent = h("p", { role: "status" });
  const request = form({
    fields: [field("Email", { name: "email", type: "email", autocomplete: "email", autofocus: true })],
    action: "Send the link",
    async submit(values) {
      await api("POST", "/auth/password-reset", values, null);
      sent.textContent = `If an account has the address ${values.email}, a link is on its way there.`;
    },
  });
  return cardScreen({ title, text }, request, sent);
}

/** @param {string} code */
function choosePassword(code) {
  const choose = form({
    fields: [passwordField("New password", "new_password", "new")],
    action: "Set the password",
    async submit(values) {
      await twiceIfUnanswered(() => api("POST", "/auth/password-reset/confirm", { code, ...values }, null));
      navigate("/login", { replace: true });
      toast("Your password is changed. Log in with it.");
    },
  });
  return cardScreen(
    { title: "Choose a new password" },
    choose,
    h("a", { href: "/reset" }, "Ask for a new link"),
  );
}
