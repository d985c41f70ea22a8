// What else can act as this account: the apps that it has let in, and its named tokens.

/** @import { Token } from "../../api/types" */
import { hasCode } from "../../api/errors.js";
import { BASE, api } from "../../api/http.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { copyBox } from "../../ui/copy-box.js";
import { confirmed, dialog, formDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { ago } from "../../ui/format.js";
import { field } from "../../ui/forms.js";
import { list, rowText, section } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { scopeChoice, scopeNames } from "./scopes.js";

/** @param {AbortSignal} signal */
export async function tokensSection(signal) {
  /** @param {Token} token */
  function row(token) {
    const revoker = button("Revoke", () => revoke(token), { tone: "danger" });
    revoker.ariaLabel = `Revoke ${titleOf(token)}`;
    const about = `Can: ${scopeNames(token.scopes)} · Used ${ago(token.last_used_at)}`;
    const detail = token.origin ? h("span", {}, "“", h("bdi", {}, token.name), `” · ${about}`) : about;
    // A redraw is skipped if it looks the same, and two tokens can.
    return h("li", { class: "app-row", "data-id": token.id }, rowText(titleOf(token), detail), revoker);
  }

  /** @param {Token} token */
  async function revoke(token) {
    if (!(await confirmed(`Revoke ${titleOf(token)}?`, "Whatever uses it stops working at once.", "Revoke")))
      return;
    await api("DELETE", `/me/tokens/${token.id}`).catch(
      (error) => hasCode(error, "not_found") || Promise.reject(error),
    );
    await tokens.refresh();
  }

  function make() {
    const scopes = scopeChoice();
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
    section(
      "Connected apps",
      list(results.filter(({ origin }) => origin).map(row), "You have let no app in."),
    ),
    section(
      "Tokens for bots",
      h("p", { class: "soft" }, "A token acts as you, but can’t change, export or delete your account."),
      list(results.filter(({ origin }) => !origin).map(row), "No tokens yet."),
      buttonRow(button("New token", make, { icon: "plus" }), linkButton("API docs", `${BASE}/docs`)),
    ),
  ];
  // One page holds all that an account can have.
  const tokens = await livePart({ read: () => api("GET", "/me/tokens?limit=100"), draw }, signal);
  return tokens.element;
}

/** @param {Token} token an app goes by its origin, since it chose its own name */
const titleOf = ({ origin, name }) => origin ?? name;

/** @param {string} secret */
const reveal = (secret) =>
  dialog("Your new token", (close) => [
    h("p", { class: "soft" }, "Copy it now: it is shown only once."),
    copyBox("Token", secret, button("Done", close)),
  ]);
