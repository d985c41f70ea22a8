// Asking for a password-reset mail, and the page that its link opens. The code is in the link's fragment,
// which no server or log sees.

/** @import { Open } from "../../router.js" */
import { api } from "../../api/http.js";
import { navigate } from "../../router.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { field, form, passwordField } from "../../ui/forms.js";
import { toast } from "../../ui/notices.js";

/** @type {Open} */
export const resetScreen = async () =>
  location.hash ? choosePassword(location.hash.slice(1)) : askForMail();

function askForMail() {
  const sent = h("p", { role: "status" });
  const request = form({
    fields: [field("Email", { name: "email", type: "email", autocomplete: "email", autofocus: true })],
    action: "Send the link",
    async submit(values) {
      await api("POST", "/auth/password-reset", values);
      sent.textContent = `If an account has the address ${values.email}, a link is on its way there.`;
    },
  });
  return cardScreen(
    { title: "Reset your password", text: "We’ll mail you a link to choose a new one." },
    request,
    sent,
  );
}

/** @param {string} code */
function choosePassword(code) {
  const choose = form({
    fields: [passwordField("New password", "new_password", "new")],
    action: "Set the password",
    async submit(values) {
      await api("POST", "/auth/password-reset/confirm", { code, ...values });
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
