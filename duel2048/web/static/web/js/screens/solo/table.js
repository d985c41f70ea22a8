// One solo game: its toolbar, its board, and what is said when it is won or over.

/** @import { Game } from "../../api/types" */
/** @import { LiveGame } from "../../game/live-game.js" */
/** @import { Message } from "../../ui/veil.js" */
import { msUntil } from "../../api/clock.js";
import { session } from "../../api/session.js";
import { every } from "../../lib/timers.js";
import { Playfield } from "../../ui/playfield.js";
import { button, buttonRow, enable, linkButton } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialogs.js";
import { h, setText } from "../../ui/dom.js";
import { count, duration, number } from "../../ui/format.js";
import { isLetter, onKey } from "../../ui/keys.js";
import { stat } from "../../ui/lists.js";
import { Veil } from "../../ui/veil.js";
import { keepingNote } from "../account/guest.js";
import { gameLine } from "../review/result-line.js";

// The server counts no more than this of any pause between inputs.
const LONGEST_GAP_MS = 60_000;
const MOVES_WORTH_ASKING = 20;

/**
 * @param {LiveGame} live
 * @param {{best: () => number, startOver: () => Promise<void>, sizes: HTMLElement}} options `best` is of earlier games
 * @param {AbortSignal} signal
 */
export function soloTable(live, { best, startOver, sizes }, signal) {
  const playfield = new Playfield(live, signal);
  const [time, moves, score, record] = [h("span"), h("span"), h("span"), h("span")];
  const undo = button("Undo", () => playfield.play("undo"), { icon: "undo" });
  const controls = buttonRow(undo, button("New Game", newGame), pastGames());
  const epilogue = new Veil(playfield.keyboard, "epilogue");
  const why = gameLine(live.game.id, signal);

  async function newGame() {
    const underWay = live.status !== "finished" && (live.game.won || live.game.moves >= MOVES_WORTH_ASKING);
    if (
      underWay &&
      !(await confirmed("Start a new game?", "This one ends here, and its score counts.", "New Game"))
    )
      return;
    await startOver();
  }

  // The question is about this game, and another tab may put a newer one in its place.
  signal.addEventListener("abort", () => document.querySelector("dialog")?.close());

  /** @returns {Message} */
  function win() {
    const keepGoing = button("Keep going", () => playfield.play("continue"), { tone: "primary" });
    return {
      title: `You built ${live.game.rules.goal}!`,
      text: tally(live.game),
      mood: "win",
      more: [buttonRow(keepGoing, button("New Game", newGame)), session.user?.guest && keepingNote()],
    };
  }

  /** @returns {Message} */
  function ending() {
    const { game } = live;
    const again = button("Play again", newGame, { tone: "primary" });
    return {
      title: "Game over",
      text: game.won ? `You won, with ${tally(game)}` : tally(game),
      more: [
        why(),
        buttonRow(again, linkButton("Replay", `/g/${game.id}`), pastGames()),
        session.user?.guest && game.score > 0 && keepingNote(),
      ],
    };
  }

  function draw() {
    const points = live.view.score;
    setText(moves, number(live.game.moves));
    setText(score, number(points));
    setText(record, number(Math.max(best(), points)));
    enable(undo, live.status === "active" && (live.game.undos_left > 0 || !live.settled));
    playfield.veil.show(live.status === "paused" ? win() : null);
    controls.hidden = live.status === "finished";
    epilogue.show(controls.hidden ? ending() : null);
  }

  live.changed.on(draw, signal);
  every(250, () => setText(time, duration(timePlayed(live.game))), signal);
  onKey((event) => isLetter(event, "u") && playfield.play("undo"), signal);
  draw();

  const element = playfield.swipeOn(
    h(
      "div",
      { class: "table" },
      sizes,
      h(
        "dl",
        { class: "stats toolbar" },
        stat("Time", time),
        stat("Moves", moves),
        stat("Score", score),
        stat("Best", record),
      ),
      playfield.element,
      controls,
      epilogue.element,
    ),
  );
  return { element, draw };
}

const pastGames = () => linkButton("Past games", "/games");

/** @param {Game} game */
export const tally = ({ score, moves }) => `${count(score, "point")} in ${count(moves, "move")}`;

/** @param {Game} game */
function timePlayed({ status, elapsed_ms, last_input_at }) {
  if (status !== "active" || !last_input_at) return elapsed_ms;
  return elapsed_ms + Math.min(Math.max(0, -msUntil(last_input_at)), LONGEST_GAP_MS);
}
