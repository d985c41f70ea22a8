// The way into a private server. It stands in at the address that was asked for, so any link leads through it and back.

/** @import { Open, Screen } from "../../router.js" */
import { api } from "../../api/http.js";
import { projectorToken } from "../../api/projector.js";
import { session } from "../../api/session.js";
import { site } from "../../api/site.js";
import { refresh } from "../../router.js";
import { linkButton } from "../../ui/buttons.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { field, form } from "../../ui/forms.js";
import { andBack } from "../../ui/people.js";
import { withRoom } from "../../ui/room.js";
import { providerButton, termsNote } from "./ways-in.js";

const OPEN_TO_STRANGERS = /^\/(login|register|reset|auth\/oidc)(\/|$)/;

/** So that a guest who goes on to register need not type it again. */
let typedCode = "";

/** @type {(open: Open) => Open} */
export const forMembers = (open) => async (visit) => {
  if (projectorToken) {
    if (history.state?.projector) {
      session.changed.on(refresh, visit.signal);
      if (session.token) return open(visit);
      return cardScreen({
        title: "This projector is signed out",
        text: "The arena’s host can make a new link.",
      });
    }
    location.reload(); // any other screen is for whoever is logged in on this browser
    return cardScreen({ title: "One moment" });
  }
  if (!site.private || session.user || OPEN_TO_STRANGERS.test(location.pathname)) return open(visit);
  session.changed.on(refresh, visit.signal);
  return joinScreen();
};

export const joinCodeField = ({ autofocus = false } = {}) =>
  field("Join code", {
    name: "join_code",
    value: typedCode,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    autofocus,
  });

/** @returns {Screen} */
function joinScreen() {
  const byCode = form({
    fields: [joinCodeField({ autofocus: true })],
    action: "Join",
    tone: site.oidc ? "plain" : "primary",
    blame: { forbidden: "join_code" },
    async submit({ join_code }) {
      session.set(await withRoom(() => api("POST", "/auth/guest", { join_code }, null)));
      typedCode = join_code;
    },
  });
  const hasWay = site.join_code || site.oidc;
  return cardScreen(
    {
      title: "Members only",
      text: `${site.name} is private. ${site.join_code ? "Its host has the join code." : ""}`,
    },
    providerButton(),
    site.join_code && byCode,
    hasWay
      ? h("p", { class: "soft" }, "Have a password? ", h("a", { href: andBack("/login") }, "Log in"))
      : linkButton("Log in", andBack("/login"), { tone: "primary" }),
    hasWay && termsNote(),
  );
}
