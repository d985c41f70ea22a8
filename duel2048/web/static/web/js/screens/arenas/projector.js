// An arena for a whole room to see: how to join, the clock and the standings.

/** @import { Open } from "../../router.js" */
import { LiveArena } from "../../../../sdk/live-arena.js";
import { client } from "../../api/client.js";
import { stayAwake } from "../../lib/awake.js";
import { linkButton } from "../../ui/buttons.js";
import { h, setText } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { termsText } from "../../ui/rules.js";
import { countdown } from "./countdown.js";
import { FORMATS, inRounds } from "./formats.js";
import { CLASS_SIZE, keepDrawn } from "./parts.js";
import { podium } from "./podium.js";
import { hasBracket, rounds } from "./rounds.js";
import { standings } from "./standings.js";

const LOOPBACK = /^(localhost|127\.|\[::1\])/;

/** @type {Open} */
export async function projectorScreen({ id, signal }) {
  const live = await LiveArena.open(client, id, signal);
  const { arena } = live;
  const [name, players] = [h("h1"), h("h2")];
  const wayIn = h(
    "div",
    { class: "way-in" },
    h("img", { src: `/a/${arena.id}/qr.svg`, alt: "A QR code of the arena’s link" }),
    h(
      "p",
      { class: "short-link" },
      arena.short_url.replace(/^https?:\/\//, "").slice(0, -arena.code.length),
      h("b", {}, arena.code),
    ),
    LOOPBACK.test(new URL(arena.url).host) &&
      h(
        "p",
        { class: "objection" },
        "This link works on this computer only. Set DUEL2048_PUBLIC_URL on the server.",
      ),
  );

  function draw() {
    setText(name, live.arena.name);
    const all = count(live.arena.players, arena.bots ? "bot" : "player");
    setText(players, live.arena.players > CLASS_SIZE ? `The first ${CLASS_SIZE} of ${all}` : all);
    wayIn.hidden = !live.isOpen; // once entry has closed, it is still the way back for a player who lost the page
    // A bracket says all that its standings would.
    content.dataset.shows = !live.arena.round
      ? "standings"
      : hasBracket(live.arena, true)
        ? "rounds"
        : "both";
  }
  stayAwake(signal);

  const back = linkButton("Back to the arena", `/a/${arena.id}`, { tone: "quiet", icon: "back" });
  const content = h(
    "div",
    { class: "projector" },
    h(
      "section",
      { class: "pitch" },
      name,
      h("p", { class: "terms" }, `${FORMATS[arena.format].name}. ${termsText(arena)}`),
      countdown(live, signal),
      podium(live, signal),
      wayIn,
    ),
    h("section", { class: "card ranks" }, h("header", {}, players), standings(live, signal, { roomy: true })),
    inRounds(arena) && rounds(live, signal, { roomy: true }),
    back,
  );
  keepDrawn(live, draw, signal);
  return { title: arena.name, content, layout: "projector" };
}
