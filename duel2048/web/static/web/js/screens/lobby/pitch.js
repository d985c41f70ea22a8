// The two ways into a duel.

/** @import { Config, Invite, Page } from "../../api/types" */
import { ensurePlayer, isMe } from "../../api/account.js";
import { msUntil } from "../../api/clock.js";
import { api } from "../../api/http.js";
import { navigate } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { h, setText } from "../../ui/dom.js";
import { Picker } from "../../ui/picker.js";
import { waitOf, worded } from "../../ui/refusals.js";
import { withRoom } from "../../ui/room.js";
import { chooseMode, chosenMode, modeOptions, rulesText } from "../../ui/rules.js";

const FRESH_MS = 12 * 3600_000;

/**
 * Go to an invite's page, making the invite unless a fresh one is still open.
 * @param {{mode: string, to?: string | null}} terms `to` is the only username that may accept it
 */
export async function invite({ mode, to = null }) {
  const { code } = await withRoom(() => freshInvite(mode, to));
  navigate(`/i/${code}`);
}

/** @type {(mode: string, to: string | null) => Promise<Invite>} */
async function freshInvite(mode, to) {
  await ensurePlayer();
  /** @type {Page<Invite>} */
  const open = await api("GET", "/invites");
  const fitting = open.results.find(
    (it) =>
      isMe(it.host) &&
      it.mode === mode &&
      (it.to?.username ?? null) === to &&
      msUntil(it.expires_at) > FRESH_MS,
  );
  const refusal = worded({
    not_accepting: () => `${to} isn’t accepting challenges.`,
    rate_limited: (problem) =>
      `You can ${to ? `challenge ${to}` : "invite someone"} again in ${waitOf(problem)}.`,
  });
  return fitting ?? api("POST", "/invites", { mode, to }).catch(refusal);
}

/**
 * @param {"h1" | "h2"} heading
 * @param {Config} config
 */
export function duelPitch(heading, config) {
  const terms = h("p", { "aria-live": "polite" });
  const online = linkButton("Play online", "/queue", { tone: "primary", icon: "bolt" });
  /** @param {string} mode */
  function describe(mode) {
    setText(terms, `Race someone live: ${rulesText(config.modes[mode])}.`);
    online.href = `/queue?mode=${mode}`;
  }
  const modes = new Picker("Mode", modeOptions(config), chosenMode(config), (mode) => {
    chooseMode(mode);
    describe(mode);
  });
  describe(modes.chosen);

  const element = h(
    "section",
    { class: "pitch" },
    h("div", { class: "pitch-art", "aria-hidden": "true" }, h("i", {}, "1024"), h("i", {}, "1024")),
    h(heading, {}, "Same tiles. One clock."),
    terms,
    modes.element,
    buttonRow(
      online,
      button("Play with a friend", () => invite({ mode: modes.chosen }), { icon: "friends" }),
    ),
  );
  return { element, modes };
}
