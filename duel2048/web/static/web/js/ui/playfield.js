// A board that is being played: it draws a LiveGame, feeds it keys and swipes, and narrates it.

/** @import { Action, Step } from "../api/types" */
/** @import { LiveGame } from "../game/live-game.js" */
import { hasCode } from "../api/errors.js";
import { socket } from "../api/socket.js";
import { isDirection } from "../game/board.js";
import { announce } from "./announcer.js";
import { BoardView } from "./board-view.js";
import { h } from "./dom.js";
import { isLetter, onKey, slideOf } from "./keys.js";
import { describeBlocked, describeBoard, describeStep } from "./narration.js";
import { toast } from "./notices.js";
import { inWords } from "./refusals.js";
import { onSwipe } from "./swipes.js";
import { Veil } from "./veil.js";

const TOO_LONG = "This game has had as many moves as one can. Start a new game; its score counts.";

export class Playfield {
  #board;
  // As an application, it gets the arrow keys from a screen reader.
  keyboard = h("div", {
    class: "keyboard",
    role: "application",
    tabindex: 0,
    autofocus: true,
    "aria-label": "Game. Slide with the arrow keys. Press B to hear the board.",
  });
  #live;
  #isOpen;
  #narratedSeq = 0;

  veil = new Veil(this.keyboard);

  /**
   * @param {LiveGame} live
   * @param {AbortSignal} signal
   * @param {() => boolean} [isOpen] whether the player may move now
   */
  constructor(live, signal, isOpen = () => true) {
    this.#live = live;
    this.#isOpen = isOpen;
    this.#board = new BoardView("Your board", live.size);
    const frame = h("div", { class: "frame" }, this.#board.element, this.keyboard);
    this.element = h("div", { class: "playfield" }, frame, this.veil.element);
    this.element.style.setProperty("--size", String(live.size));
    const { classList } = this.keyboard;
    this.keyboard.addEventListener("keyup", ({ key }) => key === "Tab" && classList.add("tabbed-to"));
    this.keyboard.addEventListener("blur", () => classList.remove("tabbed-to"));
    onKey((event) => this.#press(event), signal);
    live.refused.on((error) => toast(hasCode(error, "limit_reached") ? TOO_LONG : inWords(error)), signal);
    live.changed.on((steps) => {
      this.#draw();
      this.#narrate(steps);
    }, signal);
    socket.stateChanged.on(() => this.#draw(), signal);
    this.#draw();
  }

  /**
   * Take swipes from anywhere in `area`, so that a thumb need not reach the board.
   * @param {HTMLElement} area
   */
  swipeOn(area) {
    onSwipe(area, (direction) => this.play(direction));
    return area;
  }

  /** @param {Action} action */
  play(action) {
    // Moves made blind, with no new tiles showing, would wreck the game when the connection came back.
    if (socket.isCutOff || !this.#isOpen() || this.#live.play(action)) return;
    if (isDirection(action) && this.#live.status === "active") {
      this.#board.nudge(action);
      announce(describeBlocked(action), "move");
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const direction = slideOf(event);
    if (direction) {
      event.preventDefault();
      // A key held down waits for each tile, so that the board stops when it is let go.
      if (!event.repeat || this.#live.view.isWhole) this.play(direction);
    } else if (isLetter(event, "b")) announce(describeBoard(this.#live.view), "move");
  }

  /** @param {Step[]} confirmed a move is told of as soon as its tile is known, and not again */
  #narrate(confirmed) {
    const { view, game } = this.#live;
    const step = view.step ?? confirmed.at(-1);
    if (step && step.seq !== this.#narratedSeq) announce(describeStep(step, view.step ? view : game), "move");
    this.#narratedSeq = step?.seq ?? game.seq;
  }

  #draw() {
    this.#board.draw(this.#live.view.tiles);
    this.element.classList.toggle("cut-off", socket.isCutOff);
    this.element.toggleAttribute("data-saved", this.#live.settled && socket.state === "open");
  }
}
