// A duel's one address: its players play there, others watch, and afterwards it is the replay.

/** @import { Open } from "../../router.js" */
import { msUntil } from "../../api/clock.js";
import { loadConfig } from "../../api/config.js";
import { LiveDuel } from "../../game/live-duel.js";
import { h } from "../../ui/dom.js";
import { seatName } from "../../ui/seats.js";
import { duelReplay } from "../replay/replay.js";
import { goesOn } from "./onward.js";
import { playerView } from "./player.js";
import { spectatorView } from "./spectator.js";

/** @type {Open} */
export async function duelScreen({ id, signal }) {
  const [live, config] = await Promise.all([LiveDuel.open(id, signal), loadConfig()]);
  const { duel } = live;
  // A player who reloads just after the end still wants the result and the rematch.
  const mayRematch = duel.game && !duel.next && msUntil(duel.rematch_until) > 0;
  if (duel.status === "finished" && !mayRematch && !(duel.game && goesOn(duel)))
    return duelReplay(live, signal);

  const title = live.sides.map(seatName).join(" vs ");
  const content = live.mine ? playerView(live, live.mine, config, signal) : spectatorView(live, signal);
  content.prepend(h("h1", { class: "unseen" }, title));
  return { title, content, layout: live.mine ? "duel" : "page" };
}
