// The two ways into a duel.

/** @import { Invite, Page } from "../../api/types" */
import { ensurePlayer, isMe } from "../../api/account.js";
import { msUntil } from "../../api/clock.js";
import { api } from "../../api/http.js";
import { navigate } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { waitOf, worded } from "../../ui/refusals.js";

const FRESH_MS = 12 * 3600_000;

/**
 * Go to an invite's page, making the invite unless a fresh one is still open.
 * @param {string | null} [to] the only username that may accept it
 */
export async function invite(to = null) {
  await ensurePlayer();
  /** @type {Page<Invite>} */
  const open = await api("GET", "/invites");
  const fitting = open.results.find(
    (it) => isMe(it.host) && (it.to?.username ?? null) === to && msUntil(it.expires_at) > FRESH_MS,
  );
  const refusal = worded({
    not_accepting: () => `${to} isn’t accepting challenges.`,
    rate_limited: (problem) =>
      `You can ${to ? `challenge ${to}` : "invite someone"} again in ${waitOf(problem)}.`,
  });
  const { code } = fitting ?? (await api("POST", "/invites", to ? { to } : {}).catch(refusal));
  navigate(`/i/${code}`);
}

/** @param {"h1" | "h2"} heading */
export const duelPitch = (heading) =>
  h(
    "section",
    { class: "pitch" },
    h("div", { class: "pitch-art", "aria-hidden": "true" }, h("i", {}, "1024"), h("i", {}, "1024")),
    h(heading, {}, "Same tiles. One clock."),
    h("p", {}, "Race someone live. The first to 2048 wins, or the higher score when time is up."),
    buttonRow(
      linkButton("Play online", "/queue", { tone: "primary", icon: "bolt" }),
      button("Play with a friend", () => invite(), { icon: "friends" }),
    ),
  );
