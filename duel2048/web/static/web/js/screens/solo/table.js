// One solo game: its toolbar, its board, and what is said when it is won or over.

/** @import { Game } from "../../api/types" */
/** @import { LiveGame } from "../../game/live-game.js" */
/** @import { Message } from "../../ui/veil.js" */
import { msUntil } from "../../api/clock.js";
import { every } from "../../lib/timers.js";
import { Arena } from "../../ui/arena.js";
import { button, buttonRow, enable, linkButton } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialogs.js";
import { h, setText } from "../../ui/dom.js";
import { count, duration, number } from "../../ui/format.js";
import { onKey } from "../../ui/keys.js";
import { stat } from "../../ui/lists.js";

// The server counts no more than this of any pause between inputs.
const LONGEST_GAP_MS = 60_000;
const MOVES_WORTH_ASKING = 20;

/**
 * @param {LiveGame} live
 * @param {{best: number, startOver: () => Promise<void>}} options `best` is of earlier games
 * @param {AbortSignal} signal
 */
export function soloTable(live, { best, startOver }, signal) {
  const arena = new Arena(live, signal);
  const [time, moves, score, record] = [h("span"), h("span"), h("span"), h("span")];
  const undo = button("Undo", () => arena.play("undo"), { icon: "undo" });

  async function newGame() {
    const underWay = live.status === "active" && live.game.moves >= MOVES_WORTH_ASKING;
    if (
      underWay &&
      !(await confirmed("Start a new game?", "This one ends here, and its score counts.", "New Game"))
    )
      return;
    await startOver();
  }

  /** @returns {Message | null} */
  function message() {
    const { game, status } = live;
    const text = `${count(game.score, "point")} in ${count(game.moves, "move")}`;
    if (status === "paused") {
      const keepGoing = button("Keep going", () => arena.play("continue"), { tone: "primary" });
      return {
        title: "You built 2048!",
        text,
        mood: "win",
        more: [buttonRow(keepGoing, button("New Game", newGame))],
      };
    }
    if (status === "active") return null;
    const more = [
      buttonRow(button("Play again", newGame, { tone: "primary" }), linkButton("Replay", `/g/${game.id}`)),
    ];
    return {
      title: "Game over",
      text: game.won ? `You won, with ${text}` : text,
      mood: game.won ? "win" : "end",
      more,
    };
  }

  function draw() {
    const points = live.view.score;
    setText(moves, number(live.game.moves));
    setText(score, number(points));
    setText(record, number(Math.max(best, points)));
    enable(undo, live.status === "active" && (live.game.undos_left > 0 || !live.settled));
    arena.veil.show(message());
  }

  live.changed.on(draw, signal);
  every(250, () => setText(time, duration(timePlayed(live.game))), signal);
  onKey((event) => event.key.toLowerCase() === "u" && arena.play("undo"), signal);
  draw();

  return arena.swipeOn(
    h(
      "div",
      { class: "table" },
      h(
        "dl",
        { class: "stats toolbar" },
        stat("Time", time),
        stat("Moves", moves),
        stat("Score", score),
        stat("Best", record),
      ),
      arena.element,
      buttonRow(undo, button("New Game", newGame, { icon: "plus" })),
    ),
  );
}

/** @param {Game} game */
function timePlayed({ status, elapsed_ms, last_input_at }) {
  if (status !== "active" || !last_input_at) return elapsed_ms;
  return elapsed_ms + Math.min(Math.max(0, -msUntil(last_input_at)), LONGEST_GAP_MS);
}
