// Another app asks to act as the player. The server has judged its request: see duel2048/web/consent.py.

/** @import { User } from "../../api/types" */
/** @import { Open, Screen } from "../../router.js" */
import { ensurePlayer } from "../../api/account.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { site } from "../../api/site.js";
import { refresh } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { andBack } from "../../ui/people.js";
import { holdTaps } from "../../ui/taps.js";
import { powersList } from "./scopes.js";
import { termsNote } from "./ways-in.js";

/** @typedef {{name: string, origin: string, scopes: string[], fields: object, back: string}} Asking */
/** @typedef {{problem: string, origin?: string, back?: string}} Faulty */

const judgedQuery = location.search;

/** @type {Open} */
export async function consentScreen({ signal }) {
  const verdict = document.getElementById("consent")?.textContent;
  if (!verdict || location.search !== judgedQuery) {
    location.reload(); // the page was loaded at another address, such as /login
    return cardScreen({ title: "One moment" });
  }
  /** @type {Asking | Faulty} */
  const request = JSON.parse(verdict);
  const screen = "problem" in request ? faulty(request) : question(request, session.user);
  screen.content.classList.add("consent");
  // Another site could uncover this page between the two halves of a double click.
  const hold = () => holdTaps(screen.content);
  hold();
  addEventListener("focus", hold, { signal });
  document.addEventListener("visibilitychange", hold, { signal });
  return screen;
}

/** @type {(asking: Asking, user: User | null) => Screen} */
function question({ name, origin, scopes, fields, back }, user) {
  async function allow() {
    const player = await ensurePlayer();
    if (!user && !player.guest) return refresh(); // another tab has logged in, which this page did not say
    location.replace((await api("POST", "/oauth/grants", fields)).redirect);
  }

  const onTheWeb = origin.startsWith("https:");
  return cardScreen(
    { title: origin },
    h(
      "p",
      {},
      onTheWeb ? "This site" : "A program on this device",
      ` wants to use your account at ${site.name}. It calls itself “`,
      h("bdi", {}, name),
      "”, but anyone can claim any name. ",
      onTheWeb ? "Go by the address above." : "Allow it only if you have just started it yourself.",
    ),
    h("h2", {}, "It will be able to"),
    powersList(scopes),
    h(
      "p",
      { class: "soft" },
      "It never sees your password or email. You can revoke it at any time on your account page.",
    ),
    whose(user),
    !user && termsNote(),
    form({
      fields: [],
      action: "Allow",
      submit: allow,
      beside: button("Deny", () => location.replace(back)),
    }),
    h("p", { class: "hint" }, `Either answer takes you to ${origin} · `, h("a", { href: "/" }, "Stay here")),
  );
}

/** @param {User | null} user */
function whose(user) {
  const logIn = (/** @type {string} */ text) => h("a", { href: andBack("/login") }, text);
  if (!user) return h("p", {}, "You’ll be a new guest. Have an account? ", logIn("Log in"));
  const who = [user.guest ? "You’re the guest " : "You’re ", h("strong", {}, user.username), ". "];
  return h("p", {}, ...who, logIn(user.guest ? "Log in" : "Use another account"));
}

/** @type {(request: Faulty) => Screen} */
const faulty = ({ problem, origin, back }) =>
  cardScreen(
    {
      title: "This app’s request is faulty",
      text: "Nothing has been shared. Its maker will want to know this:",
    },
    h("p", {}, problem),
    buttonRow(linkButton("Play 2048", "/"), back && button("Tell the app", () => location.replace(back))),
    back && h("p", { class: "soft" }, `That takes you to ${origin}`),
  );
