// A duel, for one of its two players.

/** @import { Config } from "../../api/types" */
/** @import { LiveDuel } from "../../game/live-duel.js" */
/** @import { LiveGame } from "../../game/live-game.js" */
import { socket } from "../../api/socket.js";
import { isOver } from "../../game/live-duel.js";
import { every } from "../../lib/timers.js";
import { navigate } from "../../router.js";
import { announce } from "../../ui/announcer.js";
import { Playfield } from "../../ui/playfield.js";
import { button } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { isLetter, onKey } from "../../ui/keys.js";
import { section } from "../../ui/lists.js";
import { Veil } from "../../ui/veil.js";
import { duelLine } from "../review/result-line.js";
import { liveRace } from "./live-race.js";
import { messageFor, stuckNote } from "./messages.js";
import { goOnAfter } from "./onward.js";
import { reactionBar } from "./reactions.js";
import { expectDuel, keepReady } from "./readiness.js";
import { Scoreboard } from "./scoreboard.js";

const TICK_MS = 100;

/**
 * @param {LiveDuel} live
 * @param {LiveGame} mine
 * @param {Config} config
 * @param {AbortSignal} signal
 */
export function playerView(live, mine, config, signal) {
  const scoreboard = new Scoreboard(live, signal);
  const playfield = new Playfield(mine, signal, () => live.phase === "playing");
  const epilogue = new Veil(playfield.keyboard, "epilogue");
  const resign = button("Resign", askToResign, { icon: "flag", iconOnly: true });

  async function askToResign() {
    if (await confirmed("Resign this duel?", "Your opponent wins, whatever the score.", "Resign"))
      await live.act("POST", "resign");
  }

  const racing = new AbortController();
  socket.watchClosely(AbortSignal.any([signal, racing.signal]));

  const why = duelLine(live, signal);
  let phase = live.phase;
  function draw() {
    if (phase === "countdown" && live.phase === "playing") announce("Go!", "veil");
    phase = live.phase;
    if (isOver(live.duel)) racing.abort();
    scoreboard.draw();
    epilogue.show(stuckNote(live));
    playfield.veil.show(messageFor(live, why));
    const mayResign = phase !== "waiting" && !isOver(live.duel);
    // The question must not stand between the player and a result.
    if (!mayResign && !resign.hidden) document.querySelector("dialog")?.close();
    resign.hidden = !mayResign;
    view.dataset.phase = phase;
  }

  function followRematch() {
    if (!live.duel.next) return;
    expectDuel(live.duel.next);
    navigate(`/d/${live.duel.next}`, { replace: true });
  }

  const controls = h(
    "div",
    { class: "duel-controls" },
    reactionBar(live, config.reactions, scoreboard, signal),
    resign,
  );
  const race = section("The race", liveRace(live, signal));
  race.classList.add("roomy-only");
  const view = h(
    "div",
    { class: "duel" },
    scoreboard.element,
    playfield.element,
    h("div", { class: "sidebar" }, race, epilogue.element, controls),
  );

  keepReady(live, signal);
  goOnAfter(live, signal);
  live.changed.on(followRematch, signal);
  live.changed.on(draw, signal);
  mine.changed.on(draw, signal);
  every(TICK_MS, draw, signal);
  onKey((event) => isLetter(event, "t") && announce(scoreboard.summary, "standing"), signal);
  return playfield.swipeOn(view);
}
