// A duel, for anyone but its players.

/** @import { LiveDuel } from "../../game/live-duel.js" */
import { isOver } from "../../game/live-duel.js";
import { every } from "../../lib/timers.js";
import { buttonRow, linkButton } from "../../ui/buttons.js";
import { fill, h } from "../../ui/dom.js";
import { section } from "../../ui/lists.js";
import { termsText } from "../../ui/rules.js";
import { liveRace } from "./live-race.js";
import { outcomeOf } from "./outcome.js";
import { Scoreboard } from "./scoreboard.js";

const TICK_MS = 200;

/**
 * @param {LiveDuel} live
 * @param {AbortSignal} signal
 */
export function spectatorView(live, signal) {
  const scoreboard = new Scoreboard(live, signal);
  const standing = h("section", { class: "card standing", "aria-live": "polite" });
  let shown = "";

  function draw() {
    scoreboard.draw();
    const key = `${live.duel.status} ${live.duel.next} ${live.duel.voided}`;
    if (key !== shown) fill(standing, ...describe(live));
    shown = key;
  }

  live.changed.on(draw, signal);
  every(TICK_MS, draw, signal);
  return h(
    "div",
    { class: "column watching" },
    scoreboard.element,
    section("The race", liveRace(live, signal)),
    standing,
  );
}

/** @param {LiveDuel} live */
function describe({ duel }) {
  const toArena = duel.arena && linkButton("Back to the arena", `/a/${duel.arena}`);
  if (!isOver(duel)) {
    const title = duel.status === "waiting" ? "The players are getting ready" : "You’re watching live";
    const why = "The boards stay hidden until the end, as one would show the other player what comes next.";
    return [
      h("h2", {}, h("i", { class: "live-dot" }), title),
      h("p", {}, termsText(duel)),
      h("p", { class: "soft" }, why),
      toArena,
    ];
  }
  const { title, text } = outcomeOf(duel);
  const links = buttonRow(
    duel.next && linkButton("Watch the rematch", `/d/${duel.next}`, { tone: "primary" }),
    duel.status === "finished"
      ? linkButton("Replay", `/d/${duel.id}/replay`, { icon: "play" })
      : linkButton("Find a duel", "/duel"),
    duel.status === "finished" && linkButton("Review", `/d/${duel.id}/review`),
    toArena,
  );
  return [h("h2", {}, title), h("p", { class: "soft" }, text), links];
}
