/** @import { Arena } from "../../api/types" */
import { isMe } from "../../api/account.js";
import { api } from "../../api/http.js";
import { site } from "../../api/site.js";
import { button } from "../../ui/buttons.js";
import { copyBox } from "../../ui/copy-box.js";
import { dialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";

const EXPLANATION =
  "Open this link on the projector’s computer. It sees what any member sees, and nothing of your account. " +
  "It works until you revoke its token on your account page.";

/** @param {Arena} arena on a private server, its host can sign a projector in, with a token that only watches */
export function projectorLinkButton({ name, url, host }) {
  async function make() {
    const { token } = await api("POST", "/me/tokens", { name: `Projector: ${name}`, scopes: ["watch"] });
    await dialog("Sign in a projector", (close) => [
      h("p", { class: "soft" }, EXPLANATION),
      copyBox("Link", `${url}/projector#${token}`, button("Done", close), "Projector link"),
    ]);
  }
  return site.private && isMe(host) && button("Sign in a projector", make, { icon: "screen" });
}
