// Back from the sign-in provider. The server has checked its answer: see duel2048/web/oidc.py.

/** @import { Session } from "../../api/types" */
/** @import { Open, Screen } from "../../router.js" */
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { navigate } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { deletionForm } from "./leaving.js";
import { enter, goOn, usernameField } from "./sign-in.js";
import { goToProvider, termsNote } from "./ways-in.js";

/** @typedef {{next: string, problem?: string, session?: Session, proof?: string, confirmation?: string}} Outcome */

const carrier = document.getElementById("oidc");
/** @type {Outcome | null} It is forgotten once used, so that Back signs nobody in again. */
let outcome = JSON.parse(carrier?.textContent ?? "null");
carrier?.remove();

/** @type {Open} */
export async function providerScreen() {
  if (!outcome) return { redirect: "/" };
  const { next, problem, session: account, proof, confirmation } = outcome;
  const query = new URLSearchParams({ next });
  if (account) return welcomeBack(account, query);
  if (proof) return chooseName(proof, query);
  if (confirmation && session.user) {
    outcome = null;
    return cardScreen({ title: `Delete ${session.user.username}?` }, deletionForm(confirmation));
  }
  const again = button("Sign in again", () => goToProvider({ next, afresh: "" }), { tone: "primary" });
  return cardScreen(
    { title: "That didn’t work", text: problem },
    buttonRow(session.user && !session.user.guest ? linkButton("Your account", "/account") : again),
  );
}

/** @type {(account: Session, query: URLSearchParams) => Screen} */
function welcomeBack(account, query) {
  outcome = null;
  const go = button(
    "Continue",
    async () => (await enter(account, query)) || navigate("/", { replace: true }),
    {
      tone: "primary",
    },
  );
  setTimeout(() => go.click()); // once the card is there, since a guest is asked about their games
  return cardScreen({ title: `Signing in as ${account.user.username}` }, go);
}

/** @type {(proof: string, query: URLSearchParams) => Screen} */
function chooseName(proof, query) {
  const before = session.user;
  const bring = h("input", { type: "checkbox", name: "bring", checked: true });
  const choose = form({
    fields: [
      usernameField({ hint: "2 to 30 letters, digits, - or _. Other players see it." }),
      before?.guest &&
        h("fieldset", { class: "scopes" }, h("label", {}, bring, `Keep the games of ${before.username}`)),
    ],
    action: "Start playing",
    blame: { username_taken: "username" },
    async submit({ username }) {
      const token = before?.guest && bring.checked ? session.token : null;
      /** @type {Session} */
      const account = await api("POST", "/auth/oidc/register", { proof, username }, token);
      outcome = null;
      session.set(account);
      goOn(query, before, account.user);
    },
  });
  const again = button("Sign in again", () => goToProvider({ ...Object.fromEntries(query), afresh: "" }), {
    tone: "quiet",
  });
  return cardScreen({ title: "Choose a username" }, choose, again, termsNote());
}
