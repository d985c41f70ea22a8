// The daily game's toolbar and board, and what is said when it is won or over.

/** @import { LiveGame } from "../../game/live-game.js" */
/** @import { Message } from "../../ui/veil.js" */
import { msUntil } from "../../api/clock.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { every } from "../../lib/timers.js";
import { refresh } from "../../router.js";
import { Playfield } from "../../ui/playfield.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialogs.js";
import { h, setText } from "../../ui/dom.js";
import { number, timeLeft } from "../../ui/format.js";
import { stat } from "../../ui/lists.js";
import { Veil } from "../../ui/veil.js";
import { keepingNote } from "../account/guest.js";
import { gameLine } from "../review/result-line.js";
import { tally } from "../solo/table.js";
import { dayName } from "./days.js";
import { shareResult } from "./share.js";

/** @typedef {{streak: number, rank: number | undefined, dayIsOver: boolean}} Standing ranked once it has ended */

/**
 * @param {LiveGame} live
 * @param {string} day
 * @param {() => Standing} standing
 * @param {AbortSignal} signal
 */
export function dailyTable(live, day, standing, signal) {
  const playfield = new Playfield(live, signal);
  const [streak, moves, score, time] = [h("span"), h("span"), h("span"), h("span")];
  const controls = buttonRow(leaders(), button("End game", end));
  const epilogue = new Veil(playfield.keyboard, "epilogue");
  const why = gameLine(live.game.id, signal);

  async function end() {
    const consequence = "Its score counts as it stands, and there is no second try today.";
    if (await confirmed("End today’s game?", consequence, "End game"))
      live.adopt(await api("POST", `/games/${live.game.id}/end`));
  }

  /** @returns {Message} */
  function win() {
    const keepGoing = button("Keep going", () => playfield.play("continue"), { tone: "primary" });
    return {
      title: `You built ${live.game.rules.goal}!`,
      text: tally(live.game),
      mood: "win",
      more: [buttonRow(keepGoing, button("End game", end))],
    };
  }

  /** @returns {Message} */
  function ending() {
    const { game } = live;
    const { rank, dayIsOver } = standing();
    const tone = dayIsOver ? "plain" : "primary";
    const share = button("Share", () => shareResult(game, standing()), { tone, icon: "share" });
    const buttons = dayIsOver
      ? [button("Today’s game", refresh, { tone: "primary" }), linkButton("Replay", `/g/${game.id}`), share]
      : [share, leaders()];
    return {
      title: dayIsOver ? "The day is over" : "Done for today",
      text: tally(game) + (rank ? ` · no.\u00a0${number(rank)}` : ""),
      more: [
        dayIsOver && why(),
        buttonRow(...buttons),
        session.user?.guest && game.score > 0 && keepingNote(),
      ],
    };
  }

  function draw() {
    setText(streak, number(standing().streak));
    setText(moves, number(live.game.moves));
    setText(score, number(live.view.score));
    playfield.veil.show(live.status === "paused" ? win() : null);
    controls.hidden = live.status === "finished";
    epilogue.show(controls.hidden ? ending() : null);
  }

  live.changed.on(draw, signal);
  every(250, () => setText(time, timeLeft(msUntil(live.game.day_ends_at))), signal);
  draw();

  const element = playfield.swipeOn(
    h(
      "div",
      { class: "table" },
      h(
        "div",
        { class: "daily-head" },
        h("h1", {}, `Daily game, ${dayName(day)}`),
        h("p", { class: "soft" }, "The same tiles for everyone. One try, no undo."),
      ),
      h(
        "dl",
        { class: "stats toolbar" },
        stat("Streak", streak),
        stat("Moves", moves),
        stat("Score", score),
        stat("Next game", time),
      ),
      playfield.element,
      controls,
      epilogue.element,
    ),
  );
  return { element, draw };
}

const leaders = () => linkButton("Today’s leaders", "/leaderboards?board=daily");
