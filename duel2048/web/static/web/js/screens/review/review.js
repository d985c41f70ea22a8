// A game, or the two of a duel, with its mistakes marked on a plot and drawn on the board.

/** @import { Analysis } from "../../api/types" */
/** @import { Open, Screen } from "../../router.js" */
/** @import { Point } from "../../ui/race-plot.js" */
/** @import { Misstep, Reviewed } from "./missteps.js" */
import { isMe } from "../../api/account.js";
import { LiveDuel, sidesOf } from "../../game/live-duel.js";
import { announce } from "../../ui/announcer.js";
import { button, buttonRow, enable, linkButton } from "../../ui/buttons.js";
import { h, setText } from "../../ui/dom.js";
import { duration, nameOf, number } from "../../ui/format.js";
import { onKey } from "../../ui/keys.js";
import { section } from "../../ui/lists.js";
import { RacePlot } from "../../ui/race-plot.js";
import { outcomeOf, subject } from "../duel/outcome.js";
import { MarkedBoard } from "./marked-board.js";
import { fetchReplay, review } from "./missteps.js";
import { caveats, duelInALine, errorInWords, gameInALine, luckInWords, percent } from "./wording.js";

/** @typedef {Misstep & {side: number, point: Point}} Mark */

/** @type {[label: string, read: (analysis: Analysis) => string][]} */
const FIGURES = [
  ["Moves", ({ moves }) => number(moves)],
  ["Accuracy", ({ accuracy }) => percent(accuracy)],
  ["Luck", ({ luck }) => luckInWords(luck)],
  ["Inaccuracies", ({ inaccuracies }) => number(inaccuracies)],
  ["Mistakes", ({ mistakes }) => number(mistakes)],
  ["Blunders", ({ blunders }) => number(blunders)],
];

/** @type {Open} */
export async function gameReviewScreen({ id, signal }) {
  const replay = await fetchReplay(id);
  if (replay.duel) return { redirect: `/d/${replay.duel}/review` };
  const games = await review([replay], signal);
  const mine = isMe(replay.player);
  const heading = `Review of ${mine ? "your" : `${nameOf(replay.player)}’s`} game`;
  const names = [mine ? "You" : nameOf(replay.player)];
  return page({ heading, why: gameInALine(games[0].analysis), names, games, replayAt: `/g/${id}` }, signal);
}

/** @type {Open} */
export async function duelReviewScreen({ id, signal }) {
  const { duel } = await LiveDuel.open(id, signal);
  if (duel.status !== "finished") return { redirect: `/d/${id}` };
  const sides = sidesOf(duel);
  const games = await review(await Promise.all(sides.map(({ game }) => fetchReplay(game))), signal);
  const analyses = games.map(({ analysis }) => analysis);
  const [heading, why] = [`Review: ${outcomeOf(duel).title}`, duelInALine(duel, sides, analyses)];
  return page({ heading, why, names: sides.map(subject), games, replayAt: `/d/${id}/replay` }, signal);
}

/**
 * @param {{heading: string, why: string, names: string[], games: Reviewed[], replayAt: string}} parts
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
function page({ heading, why, names, games, replayAt }, signal) {
  const tries = games.map(({ replay, missteps }, side) => {
    const mine = isMe(replay.player);
    if (!missteps.length || (!mine && games.some((game) => isMe(game.replay.player)))) return null;
    const label = `Try ${mine ? "your" : `${names[side]}’s`} mistakes`;
    return linkButton(label, `/g/${replay.game}/mistakes`, { tone: side ? "plain" : "primary" });
  });
  const notes = new Set(games.flatMap(({ analysis }) => caveats(analysis)));
  const content = h(
    "div",
    { class: "column review" },
    h("div", { class: "review-head" }, h("h1", {}, heading), h("p", {}, why)),
    missteps(names, games, signal),
    buttonRow(...tries, linkButton("Replay", replayAt)),
    section(
      "In figures",
      figures(names, games),
      h(
        "p",
        { class: "soft" },
        "A move is judged on the board as it was, never on the tile that came. Luck is how kind the new tiles were. ",
        [...notes].join(" "),
      ),
    ),
  );
  return { title: heading, content };
}

/** @type {(names: string[], games: Reviewed[]) => HTMLElement} */
const figures = (names, games) =>
  h(
    "table",
    { class: "review-figures" },
    h(
      "thead",
      {},
      h("tr", {}, h("td"), ...names.map((name, side) => h("th", { scope: "col", "data-side": side }, name))),
    ),
    h(
      "tbody",
      {},
      ...FIGURES.map(([label, read]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, label),
          ...games.map((game) => h("td", {}, read(game.analysis))),
        ),
      ),
    ),
  );

/** @type {(names: string[], games: Reviewed[], signal: AbortSignal) => HTMLElement} */
function missteps(names, games, signal) {
  // A duel is a race against time. A solo game may span days, so it is plotted by move.
  const isDuel = games.length > 1;
  const lines = games.map(({ frames }) =>
    frames.map(({ ms, score }, index) => /** @type {Point} */ ([isDuel ? ms : index, score])),
  );
  /** @type {Mark[][]} */
  const bySide = games.map((game, side) =>
    game.missteps.map((misstep) => ({ ...misstep, side, point: lines[side][misstep.number] })),
  );
  const label = `${isDuel ? "Both scores over time" : "The score, move by move"}, with the mistakes marked`;
  const plot = new RacePlot(label, isDuel ? duration : number);
  plot.draw(lines, Math.max(...lines.map((points) => points[points.length - 1][0])));
  const legend = h(
    "p",
    { class: "legend", "aria-hidden": "true" },
    ...names.map((name, side) => h("span", { "data-side": side }, name)),
  );
  // One player's after the other's, so that a player steps through their own first.
  const marks = bySide.flat();
  if (!marks.length) return section("No mistakes to show", plot.element, isDuel && legend);

  const board = new MarkedBoard("The board before the move", games[0].replay.size);
  const [where, what, place] = [h("h2"), h("p"), h("span", { class: "place" })];
  const back = button("Previous mistake", () => step(-1), { icon: "back", iconOnly: true });
  const forward = button("Next mistake", () => step(1), { icon: "forward", iconOnly: true });
  /** @param {Mark} mark */
  const loss = ({ move }) => move.loss ?? 0;
  const [worst] = [...(bySide.find((own) => own.length) ?? [])].sort((a, b) => loss(b) - loss(a));
  let shown = marks.indexOf(worst);

  function draw() {
    const { side, move, number: moveNumber, before, point } = marks[shown];
    board.show(before.cells);
    board.mark({ best: move.best, played: move.action });
    plot.mark(
      lines.map((_, line) => (line === side ? point : null)),
      point[0],
    );
    setText(where, `${names[side]}, move ${number(moveNumber)}`);
    where.dataset.side = String(side);
    setText(what, errorInWords(move, games[side].analysis));
    setText(place, `${shown + 1} of ${marks.length}`);
    enable(back, shown > 0);
    enable(forward, shown < marks.length - 1);
  }

  /** @param {number} by */
  function step(by) {
    shown = Math.max(0, Math.min(shown + by, marks.length - 1));
    draw();
    announce(`${place.textContent}. ${where.textContent}. ${what.textContent}`, "mistake");
  }

  plot.pin(
    marks.map(({ point, side, move }, index) => ({
      point,
      attributes: { "data-side": side, "data-judgement": move.judgement, onclick: () => step(index - shown) },
    })),
  );
  onKey(({ key }) => (key === "ArrowLeft" ? step(-1) : key === "ArrowRight" && step(1)), signal);
  draw();
  return h(
    "section",
    { class: "card missteps" },
    h("div", { class: "misstep-words" }, h("div", {}, where, what), buttonRow(back, place, forward)),
    board.element,
    h("div", { class: "misstep-plot" }, plot.element, isDuel && legend),
  );
}
