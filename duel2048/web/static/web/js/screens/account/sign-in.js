/** @import { Session } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { navigate } from "../../router.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { field, form, passwordField } from "../../ui/forms.js";
import { toast } from "../../ui/notices.js";

const USERNAME = {
  name: "username",
  autocomplete: "username",
  autocapitalize: "none",
  spellcheck: "false",
  autofocus: true,
};

/** @type {Open} */
export async function loginScreen({ query }) {
  const login = form({
    fields: [field("Username", USERNAME), passwordField("Password", "password", "current")],
    action: "Log in",
    submit: async (values) => enter(await api("POST", "/auth/login", values), query),
  });
  return cardScreen(
    { title: "Log in" },
    login,
    h("p", {}, h("a", { href: "/reset" }, "Forgot your password?")),
    h(
      "p",
      { class: "soft" },
      "New here? ",
      h("a", { href: `/register${location.search}` }, "Register"),
      session.user?.guest && " to keep this guest’s games.",
    ),
  );
}

/** @type {Open} */
export async function registerScreen({ query }) {
  if (session.user && !session.user.guest) return { redirect: "/account" };
  const register = form({
    fields: [
      field("Username", USERNAME, { hint: "2 to 30 letters, digits, - or _" }),
      passwordField("Password", "password", "new"),
      field(
        "Email (optional)",
        { name: "email", type: "email", autocomplete: "email", required: false },
        { hint: "Only for resetting your password." },
      ),
    ],
    action: "Register",
    blame: { username_taken: "username" },
    // A guest's token goes along, so the guest becomes the account.
    submit: async ({ email, ...values }) =>
      enter(await api("POST", "/auth/register", { ...values, email: email || undefined }), query),
  });
  return cardScreen(
    { title: "Register", text: "Keep your games, and earn a rating." },
    register,
    h("p", { class: "soft" }, "Have an account? ", h("a", { href: `/login${location.search}` }, "Log in")),
  );
}

/** @type {(granted: Session, query: URLSearchParams) => void} */
function enter(granted, query) {
  session.set(granted);
  const next = query.get("next") ?? "";
  navigate(/^\/\w[\w/-]*$/.test(next) ? next : "/", { replace: true });
  toast(`Welcome, ${granted.user.username}.`);
}
