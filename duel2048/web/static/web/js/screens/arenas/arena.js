// An arena's one address: people enter and wait there, its host runs it, and afterwards it is the podium.

/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
/** @import { Open } from "../../router.js" */
import { isMe } from "../../api/account.js";
import { client } from "../../api/client.js";
import { BASE } from "../../api/http.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { copyBox } from "../../ui/copy-box.js";
import { confirmed } from "../../ui/dialogs.js";
import { h, setText } from "../../ui/dom.js";
import { nameOf } from "../../ui/format.js";
import { section } from "../../ui/lists.js";
import { termsText } from "../../ui/rules.js";
import { countdown } from "./countdown.js";
import { duelsUnderWay } from "./duels.js";
import { entry } from "./entry.js";
import { keepDrawn } from "./parts.js";
import { podium } from "./podium.js";
import { projectorLinkButton } from "./projector-link.js";
import { standings } from "./standings.js";

const SCORING =
  "A win is 2 points, and a draw 1 unless it follows a draw. After two wins in a row 🔥 points are doubled, " +
  "until you fail to win. If your opponent doesn’t play, you get 1 point, once for each opponent. " +
  "Ties go to the higher total score.";

/** @type {Open} */
export async function arenaScreen({ id, signal }) {
  const live = await client.openArena(id, signal);
  const { arena } = live;
  const name = h("h1");
  keepDrawn(live, () => setText(name, live.arena.name), signal);
  const head = h(
    "section",
    { class: "pitch arena-head" },
    name,
    h("p", {}, `Hosted by ${nameOf(arena.host)}. ${termsText(arena)}.`),
    countdown(live, signal),
    podium(live, signal),
    entry(live, signal),
  );
  const table = section(
    "Standings",
    standings(live, signal, { roomy: false }),
    h("p", { class: "hint" }, SCORING),
  );
  const side = h("div", { class: "stack" }, duelsUnderWay(live, signal), sharing(live, signal));
  return { title: arena.name, content: h("div", { class: "arena-page" }, head, table, side) };
}

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} */
function sharing(live, signal) {
  const { id, url, host } = live.arena;
  const projector = linkButton("Projector view", `/a/${id}/projector`, { icon: "screen" });
  const sheet = linkButton("Standings as CSV", `${BASE}/arenas/${id}/standings.csv`, { icon: "download" });
  const cancel = button(
    "Cancel the arena",
    () => end("Cancel this arena?", "It won’t be played.", "Cancel it"),
    { tone: "danger" },
  );
  const close = button(
    "Close early",
    () => end("Close this arena now?", "Duels under way still count.", "Close it"),
    { tone: "danger" },
  );

  /** @type {(question: string, consequence: string, action: string) => Promise<void>} */
  async function end(question, consequence, action) {
    if (await confirmed(question, consequence, action, "Keep it")) await live.end();
  }

  function draw() {
    cancel.hidden = live.phase !== "scheduled" || !isMe(host);
    close.hidden = live.phase !== "running" || !isMe(host);
  }
  keepDrawn(live, draw, signal);
  return section(
    "Share",
    copyBox("Link", url, projector, "Arena link"),
    buttonRow(sheet, projectorLinkButton(live.arena), cancel, close),
  );
}
