// Named tokens, with which a bot or an app plays as this account.

/** @import { Token } from "../../api/types" */
import { hasCode } from "../../api/errors.js";
import { BASE, api } from "../../api/http.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { copyBox } from "../../ui/copy-box.js";
import { confirmed, dialog, formDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { ago } from "../../ui/format.js";
import { field } from "../../ui/forms.js";
import { rowText, section } from "../../ui/lists.js";
import { liveList } from "../../ui/live.js";

/** @param {AbortSignal} signal */
export async function tokensSection(signal) {
  const tokens = await liveList({ path: "/me/tokens", row, whenEmpty: "No tokens yet." }, signal);

  /** @param {Token} token */
  function row(token) {
    const revoker = button("Revoke", () => revoke(token), { tone: "danger" });
    revoker.ariaLabel = `Revoke ${token.name}`;
    return h("li", {}, rowText(token.name, `Made ${ago(token.created_at)}`), revoker);
  }

  /** @param {Token} token */
  async function revoke({ id, name }) {
    if (!(await confirmed(`Revoke ${name}?`, "Whatever uses it stops working at once.", "Revoke"))) return;
    await api("DELETE", `/me/tokens/${id}`).catch(
      (error) => hasCode(error, "not_found") || Promise.reject(error),
    );
    await tokens.refresh();
  }

  const make = () =>
    formDialog("Make a token", {
      fields: [
        field("Name", { name: "name", autocomplete: "off" }, { hint: "To tell it from your others." }),
      ],
      async submit(values) {
        // If the reply is lost, the list still shows the token, to be revoked.
        const made = await api("POST", "/me/tokens", values).finally(tokens.refresh);
        reveal(made.token);
      },
    });

  return section(
    "Tokens for bots and apps",
    h("p", { class: "soft" }, "A token plays as you, but can’t change, export or delete your account."),
    tokens.element,
    buttonRow(button("New token", make, { icon: "plus" }), linkButton("API docs", `${BASE}/docs`)),
  );
}

/** @param {string} secret */
const reveal = (secret) =>
  dialog("Your new token", (close) => [
    h("p", { class: "soft" }, "Copy it now: it is shown only once."),
    copyBox("Token", secret, button("Done", close)),
  ]);
