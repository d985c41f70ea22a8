// "Try your mistakes": the boards on which a player went most wrong, worst first, each asking for the best slide.

/** @import { Direction } from "../../api/types" */
/** @import { Open } from "../../router.js" */
/** @import { Tile } from "../../game/board.js" */
import { isMe } from "../../api/account.js";
import { DIRECTIONS, slide } from "../../game/board.js";
import { announce } from "../../ui/announcer.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { fill, h, setText } from "../../ui/dom.js";
import { capitalised, nameOf, number } from "../../ui/format.js";
import { onKey, slideOf } from "../../ui/keys.js";
import { describeBlocked, describeBoard } from "../../ui/narration.js";
import { onSwipe } from "../../ui/swipes.js";
import { arrow, MarkedBoard } from "./marked-board.js";
import { fetchReplay, review } from "./missteps.js";
import { errorInWords } from "./wording.js";

const MOST_ASKED = 10;

/** @type {Open} */
export async function mistakesScreen({ id, signal }) {
  const [{ replay, analysis, missteps }] = await review([await fetchReplay(id)], signal);
  const reviewAt = replay.duel ? `/d/${replay.duel}/review` : `/g/${id}/review`;
  const asked = missteps.sort((a, b) => (b.move.loss ?? 0) - (a.move.loss ?? 0)).slice(0, MOST_ASKED);
  if (!asked.length) return { redirect: reviewAt };

  const { size } = replay;
  const title = `Try ${isMe(replay.player) ? "your" : `${nameOf(replay.player)}’s`} mistakes`;
  const board = new MarkedBoard("The board before the move", size);
  const [place, words, onward] = [h("p", { class: "soft" }), h("p", { class: "try-words" }), buttonRow()];
  const slides = buttonRow(...DIRECTIONS.map(slideButton));
  let [index, tries, found, answered] = [0, 0, 0, false];
  /** @type {Tile[]} */
  let tiles = [];

  /** @param {Direction} direction */
  function slideButton(direction) {
    const attributes = { type: "button", class: "button plain square", "aria-label": `Slide ${direction}` };
    return h("button", { ...attributes, onclick: () => answer(direction) }, arrow(direction));
  }

  /** @type {(text: string, unseen?: string) => void} */
  function say(text, unseen = "") {
    setText(words, text);
    announce(`${text} ${unseen}`, "mistake");
  }

  function ask() {
    const { before, number: moveNumber } = asked[index];
    [tries, answered, slides.hidden] = [0, false, false];
    tiles = board.show(before.cells);
    board.mark({});
    setText(place, `${index + 1} of ${asked.length}: move ${number(moveNumber)}`);
    const rows = Array.from({ length: size }, (_, row) => before.cells.slice(row * size, (row + 1) * size));
    say("Which slide is best here?", describeBoard({ board: rows, score: before.score }));
    fill(
      onward,
      button("Show the answer", () => reveal("")),
      leave("quiet"),
    );
    board.element.focus({ preventScroll: true });
  }

  /** @param {Direction} direction */
  function answer(direction) {
    if (answered) return;
    const { move } = asked[index];
    const after = slide(tiles, direction, size);
    if (after.moved && direction === move.best) {
      found += Number(tries === 0);
      board.view.draw(after.tiles);
      return reveal("Right! ");
    }
    board.view.nudge(direction);
    if (!after.moved) return say(describeBlocked(direction));
    tries++;
    const why = direction === move.action ? "is what was played" : "is not the best";
    say(`${capitalised(direction)} ${why}. Try another slide.`);
  }

  /** @param {string} praise */
  function reveal(praise) {
    const { move } = asked[index];
    const isLast = index === asked.length - 1;
    [answered, slides.hidden] = [true, true];
    board.mark({ best: move.best, played: move.action });
    const tally = isLast ? ` You found ${found} of ${asked.length} at the first try.` : "";
    say(`${praise}${errorInWords(move, analysis)}${tally}`);
    const next = isLast ? leave("primary") : button("Next", askNext, { tone: "primary" });
    fill(onward, next, !isLast && leave("quiet"));
    next.focus({ preventScroll: true });
  }

  function askNext() {
    index++;
    ask();
  }

  /** @param {"primary" | "quiet"} tone */
  const leave = (tone) => linkButton("Back to the review", reviewAt, { tone });

  board.element.tabIndex = -1;
  onSwipe(board.element, answer);
  onKey((event) => {
    const direction = slideOf(event);
    if (!direction || answered) return;
    event.preventDefault();
    answer(direction);
  }, signal);
  ask();
  const head = h("div", { class: "review-head" }, h("h1", {}, title), place);
  const controls = h("div", { class: "try-controls" }, words, slides, onward);
  return { title, content: h("div", { class: "column trying" }, head, board.element, controls) };
}
