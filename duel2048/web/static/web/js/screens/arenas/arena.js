// An arena's one address: people enter and wait there, its host runs it, and afterwards it is the podium.

/** @import { Open } from "../../router.js" */
import { LiveArena } from "../../../../sdk/live-arena.js";
import { isMe } from "../../api/account.js";
import { client } from "../../api/client.js";
import { BASE } from "../../api/http.js";
import { buttonRow, linkButton } from "../../ui/buttons.js";
import { copyBox } from "../../ui/copy-box.js";
import { h, setText } from "../../ui/dom.js";
import { nameOf } from "../../ui/format.js";
import { section } from "../../ui/lists.js";
import { termsText } from "../../ui/rules.js";
import { countdown } from "./countdown.js";
import { duelsUnderWay } from "./duels.js";
import { entry } from "./entry.js";
import { FORMATS, inRounds } from "./formats.js";
import { hostControls, hostsDuels } from "./hosting.js";
import { keepDrawn } from "./parts.js";
import { podium } from "./podium.js";
import { projectorLinkButton } from "./projector-link.js";
import { rounds } from "./rounds.js";
import { standings } from "./standings.js";

/** @type {Open} */
export async function arenaScreen({ id, signal }) {
  const live = await LiveArena.open(client, id, signal);
  const { arena } = live;
  const [name, title, format] = [h("h1"), h("h2"), FORMATS[arena.format]];
  function draw() {
    setText(name, live.arena.name);
    setText(title, inRounds(arena) && !live.arena.round ? "Who has entered" : "Standings");
  }
  keepDrawn(live, draw, signal);
  const head = h(
    "section",
    { class: "pitch arena-head" },
    name,
    h("p", {}, `${format.name}, hosted by ${nameOf(arena.host)}. ${termsText(arena)}.`),
    countdown(live, signal),
    podium(live, signal),
    entry(live, signal),
  );
  const table = h(
    "section",
    { class: "card" },
    title,
    standings(live, signal, { roomy: false }),
    h("p", { class: "hint" }, format.scoring),
  );
  const hosts = isMe(arena.host);
  const side = h(
    "div",
    { class: "stack" },
    duelsUnderWay(live, signal),
    sharing(live),
    downloads(live, signal),
    hosts && hostsDuels(live, signal),
  );
  const content = h(
    "div",
    { class: "arena-page" },
    head,
    hosts && hostControls(live, signal),
    inRounds(arena) && rounds(live, signal, { roomy: false }),
    table,
    side,
  );
  return { title: arena.name, content };
}

/** @param {LiveArena} live */
function sharing({ arena }) {
  const projector = linkButton("Projector view", `/a/${arena.id}/projector`, { icon: "screen" });
  return section(
    "Share",
    copyBox("Link", arena.short_url, projector, "Arena link"),
    projectorLinkButton(arena),
  );
}

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} */
function downloads(live, signal) {
  const files = {
    "standings.csv": "Standings as CSV",
    "duels.csv": "Duels as CSV",
    "replays.json": "All replays",
  };
  const links = Object.entries(files).map(([file, label]) =>
    linkButton(label, `${BASE}/arenas/${live.arena.id}/${file}`, { icon: "download" }),
  );
  const element = section("Download", buttonRow(...links));
  keepDrawn(live, () => (element.hidden = !live.arena.players), signal);
  return element;
}
