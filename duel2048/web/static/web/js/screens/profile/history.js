// One's own past games, solo, duels and daily.

/** @import { Duel, Game, User } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { session } from "../../api/session.js";
import { isOver, sidesOf } from "../../game/live-duel.js";
import { chip } from "../../ui/board-view.js";
import { linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { ago, count, number, signed } from "../../ui/format.js";
import { rowText, section } from "../../ui/lists.js";
import { liveList } from "../../ui/live.js";
import { andBack, badge } from "../../ui/people.js";
import { modeName, sizeName } from "../../ui/rules.js";
import { seatName } from "../../ui/seats.js";
import { dayName } from "../daily/days.js";
import { raceButton } from "../house/buttons.js";

/** @type {Open} */
export async function gamesScreen({ signal }) {
  if (!session.user) return { redirect: andBack("/login") };
  const content = h("div", { class: "column" }, h("h1", {}, "Past games"), ...(await ownHistory(signal)));
  return { title: "Past games", content };
}

/** @param {AbortSignal} signal */
export async function ownHistory(signal) {
  const [games, duels, dailies] = await Promise.all([
    liveList(
      {
        path: "/games?size=all&played=true&limit=10",
        row: gameRow,
        whenEmpty: "No games yet.",
        changedBy: isResult,
      },
      signal,
    ),
    liveList(
      { path: "/duels?mode=all&limit=10", row: duelRow, whenEmpty: "No duels yet.", changedBy: isResult },
      signal,
    ),
    liveList(
      {
        path: "/games?daily=true&played=true&limit=5",
        row: dailyRow,
        whenEmpty: "No daily games yet.",
        changedBy: isResult,
      },
      signal,
    ),
  ]);
  return [
    section("Solo games", games.element),
    section("Duels", duels.element),
    section("Daily games", dailies.element),
  ];
}

/** @param {{game?: Game, duel?: Duel}} event whether it tells of more than a move */
export const isResult = ({ game, duel }) => duel || (game && (game.seq === 0 || game.status !== "active"));

/** @type {(score: number, hidden?: boolean) => HTMLElement} */
const points = (score, hidden) =>
  h("span", {}, count(score, "point"), hidden && " ", hidden && badge("hidden"));

/** @param {Game} game */
function gameRow({ id, rules, status, best_tile, score, moves, created_at, last_input_at, hidden }) {
  const link =
    status === "finished" ? linkButton("Replay", `/g/${id}`) : linkButton("Resume", `/?game=${id}`);
  return h(
    "li",
    {},
    chip(best_tile),
    rowText(
      points(score, hidden),
      `${sizeName(rules.size)} · ${count(moves, "move")} · ${ago(last_input_at ?? created_at)}`,
    ),
    link,
  );
}

/** @param {Game} game it has a replay once its day is over, and so a seed */
function dailyRow({ id, daily, seed, status, best_tile, score, moves, hidden }) {
  const link = seed
    ? linkButton("Replay", `/g/${id}`)
    : linkButton(status === "finished" ? "Result" : "Resume", "/daily");
  const text = rowText(points(score, hidden), `${dayName(daily ?? "")} · ${count(moves, "move")}`);
  return h("li", {}, chip(best_tile), text, link);
}

/** @param {Duel} duel */
function duelRow(duel) {
  const [me, rival] = sidesOf(duel);
  const details = [
    modeName(duel.mode),
    duel.arena && "arena",
    duel.status !== "aborted" && `${number(me.score)} – ${number(rival.score)}`,
    duel.interrupted ? "interrupted" : duel.status === "finished" && !duel.played && "too few moves",
    me.rating_change !== null && signed(me.rating_change),
    duel.finished_at && ago(duel.finished_at),
  ];
  const result = resultOf(duel, me.user);
  const link =
    duel.status === "finished"
      ? linkButton("Replay", `/d/${duel.id}/replay`)
      : !isOver(duel) && linkButton("Join", `/d/${duel.id}`);
  const race = duel.status === "finished" && me.moves > 0 && raceButton(me.game, duel.rules.size, "your");
  const mark = h("span", { class: "chip", "data-result": result }, result);
  return h("li", {}, mark, rowText(`vs ${seatName(rival)}`, details.filter(Boolean).join(" · ")), race, link);
}

/** @type {(duel: Duel, me: User) => string} */
function resultOf(duel, me) {
  if (!isOver(duel)) return "Live";
  if (duel.status === "aborted") return "Off";
  if (duel.voided) return "Void";
  if (!duel.winner) return "Draw";
  return duel.winner === me.id ? "Won" : "Lost";
}
