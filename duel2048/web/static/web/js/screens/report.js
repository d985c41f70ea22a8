/** @import { User } from "../api/types" */
import { ensurePlayer, isMe } from "../api/account.js";
import { api } from "../api/http.js";
import { button } from "../ui/buttons.js";
import { dialog } from "../ui/dialogs.js";
import { field, form } from "../ui/forms.js";
import { toast } from "../ui/notices.js";

/**
 * @param {User} user
 * @param {string | null} [game] the game that the report is about
 * @returns {HTMLElement | null} nothing for oneself, the house or a deleted account
 */
export function reportButton(user, game) {
  if (isMe(user) || user.house || !user.username) return null;
  const title = `Report ${user.username}`;
  const hint = `Only the moderators read this.${game ? " They get the game with it." : ""}`;

  const open = () =>
    dialog(title, (close) => [
      form({
        fields: [field("What is wrong?", { name: "reason", rows: 3 }, { tag: "textarea", hint })],
        action: "Send report",
        beside: button("Cancel", close),
        async submit({ reason }) {
          await ensurePlayer();
          await api("POST", "/reports", { user: user.id, game: game ?? undefined, reason });
          close();
          toast("Thank you. The moderators will take a look, and let you know.");
        },
      }),
    ]);
  return button(title, open, { tone: "quiet", icon: "flag", iconOnly: true });
}
