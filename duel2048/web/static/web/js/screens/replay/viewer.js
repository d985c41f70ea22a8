// One game, or the two of a duel side by side, over a plot of their scores.

/** @import { Player, Replay } from "../../api/types" */
/** @import { Tile } from "../../game/board.js" */
/** @import { Frame } from "../../game/replay.js" */
/** @import { Point } from "../../ui/race-plot.js" */
import { BASE } from "../../api/http.js";
import { become, isDirection } from "../../game/board.js";
import { playOut } from "../../game/replay.js";
import { BoardView } from "../../ui/board-view.js";
import { h, setText } from "../../ui/dom.js";
import { duration, nameOf, number } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { clearNotice, notify } from "../../ui/notices.js";
import { userLink } from "../../ui/people.js";
import { RacePlot } from "../../ui/race-plot.js";
import { seatLink, seatName } from "../../ui/seats.js";
import { raceButton } from "../house/buttons.js";
import { reportButton } from "../report.js";
import { Timeline } from "./timeline.js";
import { transport } from "./transport.js";

const VERDICTS = {
  sound: "Checked in your browser: the seed gives these tiles, and the moves give this score.",
  unchecked: "The moves give this score. The tiles can be checked once the game is over.",
  unsound: "This replay does not add up.",
};

/**
 * @param {Replay[]} replays
 * @param {AbortSignal} signal
 * @param {Player[]} [seats] whose they are, in a duel
 */
export async function replayViewer(replays, signal, seats = []) {
  /** @param {number} share */
  function progress(share) {
    signal.throwIfAborted();
    notify("progress", `Checking the moves: ${10 * Math.floor(share * 10)}%`);
  }
  const playing = Promise.all(replays.map((replay) => playOut(replay, progress)));
  const played = await playing.finally(() => clearNotice("progress"));
  const games = played.map(({ frames }) => frames);
  const timeline = new Timeline(games);
  const tracks = replays.map((replay, side) => track(replay, side, seats.at(side)));
  // A duel is a race against time. A solo game may span days, so it is plotted by move.
  const isDuel = replays.length > 1;
  const plot = new RacePlot(
    isDuel ? "Both scores over time" : "The score, move by move",
    isDuel ? duration : number,
  );

  /** @type {(position: number) => number} */
  const xAt = (position) => (isDuel ? timeline.moments[position].ms : position);
  /** @type {(position: number, side: number) => Point} */
  const pointAt = (position, side) => [
    xAt(position),
    games[side][timeline.moments[position].frames[side]].score,
  ];
  const whereabouts = () =>
    isDuel
      ? `${duration(xAt(timeline.position))} of ${duration(xAt(timeline.end))}`
      : `${number(timeline.position)} of ${number(timeline.end)}`;

  function draw() {
    const { position, moment } = timeline;
    tracks.forEach(({ show }, side) => show(games[side][moment.frames[side]]));
    plot.mark(
      games.map((_, side) => pointAt(position, side)),
      xAt(position),
    );
  }

  plot.draw(
    games.map((_, side) => timeline.moments.map((_, position) => pointAt(position, side))),
    xAt(timeline.end),
  );
  timeline.seek(timeline.end);
  timeline.changed.on(draw, signal);
  draw();

  const check = played.find((game) => game.check !== "sound")?.check ?? "sound";
  return h(
    "div",
    { class: "viewer", "data-games": replays.length },
    h("div", { class: "tracks" }, ...tracks.map(({ element }) => element)),
    h(
      "div",
      { class: "card console" },
      plot.element,
      transport(timeline, whereabouts, signal),
      h("p", { class: "verdict", "data-check": check }, check === "sound" && icon("check"), VERDICTS[check]),
    ),
  );
}

/**
 * @param {Replay} replay
 * @param {number} side
 * @param {Player} [seat]
 */
function track({ player, game, size }, side, seat) {
  const name = seat ? seatName(seat) : nameOf(player);
  const board = new BoardView(`${name}’s board`, size);
  const score = h("b", { class: "side-score" });
  const file = {
    class: "button quiet square",
    href: `${BASE}/games/${game}/replay`,
    download: `${game}.json`,
  };
  const download = h(
    "a",
    { ...file, title: "Download", "aria-label": `Download ${name}’s replay` },
    icon("download"),
  );
  const heading = h(
    "div",
    { class: "track-head" },
    h("div", {}, seat ? seatLink(seat) : userLink(player), score),
    download,
    reportButton(player, game),
  );

  /** @type {Tile[]} */
  let tiles = [];
  /** @param {Frame} frame */
  function show({ cells, action, score: points }) {
    tiles = become(tiles, cells, action && isDirection(action) ? [action] : []);
    board.draw(tiles);
    setText(score, number(points));
  }

  // A ghost's own game may be cut short, so the one that it repeats is raced.
  const race = seat && seat.moves > 0 && raceButton(seat.ghost_of?.game ?? game, size, `${name}’s`);
  return { element: h("div", { class: "track", "data-side": side }, heading, board.element, race), show };
}
