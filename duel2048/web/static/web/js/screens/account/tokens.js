// What else can act as this account: the apps that it has let in, and its named tokens.

/** @import { Token } from "../../api/types" */
import { hasCode } from "../../api/errors.js";
import { BASE, api } from "../../api/http.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { copyBox } from "../../ui/copy-box.js";
import { confirmed, dialog, formDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { ago, moment } from "../../ui/format.js";
import { field } from "../../ui/forms.js";
import { list, rowText, section } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { scopeChoice, scopeNames } from "./scopes.js";

/** @param {AbortSignal} signal */
export async function tokensSection(signal) {
  /** @param {Token[]} group one named token, or all of an app's, newest first */
  function row(group) {
    const [token] = group;
    const revoker = button("Revoke", () => revoke(group), { tone: "danger" });
    revoker.ariaLabel = `Revoke ${titleOf(token)}`;
    const used = group.map((each) => each.last_used_at).reduce((a, b) => (a > b ? a : b));
    const about = `Can: ${scopeNames(group.flatMap((each) => each.scopes))} · Used ${ago(used)}`;
    const times = group.length > 1 ? `Signed in ${group.length} times · ` : "";
    const detail = token.origin
      ? h("span", {}, "“", h("bdi", {}, token.name), `” · ${times}${about}`)
      : `${about} · Made ${moment(token.created_at)}`;
    // A redraw is skipped if it looks the same, and two rows can.
    const ids = group.map((each) => each.id).join(" ");
    return h("li", { class: "app-row", "data-id": ids }, rowText(titleOf(token), detail), revoker);
  }

  /** @param {Token[]} group */
  async function revoke(group) {
    const question = `Revoke ${titleOf(group[0])}?`;
    if (!(await confirmed(question, "Whatever uses it stops working at once.", "Revoke"))) return;
    for (const { id } of group) {
      await api("DELETE", `/me/tokens/${id}`).catch(
        (error) => hasCode(error, "not_found") || Promise.reject(error),
      );
    }
    await tokens.refresh();
  }

  function make() {
    const scopes = scopeChoice(Boolean(me.moderator));
    return formDialog("Make a token", {
      fields: [
        field("Name", { name: "name", autocomplete: "off" }, { hint: "To tell it from your others." }),
        scopes.element,
      ],
      async submit({ name }) {
        // If the reply is lost, the list still shows the token, to be revoked.
        const made = await api("POST", "/me/tokens", { name, scopes: scopes.chosen() }).finally(
          tokens.refresh,
        );
        reveal(made.token);
      },
    });
  }

  /** @param {{results: Token[]}} page */
  const draw = ({ results }) => [
    section("Connected apps", list(byApp(results).map(row), "You have let no app in.")),
    section(
      "Tokens for bots",
      h("p", { class: "soft" }, "A token acts as you, but can’t change, export or delete your account."),
      list(
        results.filter(({ origin }) => !origin).map((token) => row([token])),
        "No tokens yet.",
      ),
      buttonRow(button("New token", make, { icon: "plus" }), linkButton("API docs", `${BASE}/docs`)),
    ),
  ];
  // One page holds all that an account can have.
  const [tokens, me] = await Promise.all([
    livePart({ read: () => api("GET", "/me/tokens?limit=100"), draw }, signal),
    api("GET", "/me"),
  ]);
  return tokens.element;
}

/** @param {Token[]} tokens an app gets one each time that it signs in, as on a second device */
function byApp(tokens) {
  /** @type {Map<string, Token[]>} */
  const apps = new Map();
  for (const token of tokens.filter(({ origin }) => origin)) {
    const app = `${token.origin} ${token.name}`;
    apps.set(app, [...(apps.get(app) ?? []), token]);
  }
  return [...apps.values()];
}

/** @param {Token} token an app goes by its origin, since it chose its own name */
const titleOf = ({ origin, name }) => origin ?? name;

/** @param {string} secret */
const reveal = (secret) =>
  dialog("Your new token", (close) => [
    h("p", { class: "soft" }, "Copy it now: it is shown only once."),
    copyBox("Token", secret, button("Done", close)),
  ]);
