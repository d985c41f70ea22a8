// The line under a result that says why, and leads to the review. Its words come once the server has them.

/** @import { Analysis } from "../../api/types" */
/** @import { LiveDuel } from "../../game/live-duel.js" */
import { client } from "../../api/client.js";
import { ApiError } from "../../api/errors.js";
import { announce } from "../../ui/announcer.js";
import { h } from "../../ui/dom.js";
import { duelInALine, gameInALine } from "./wording.js";

/**
 * @typedef {() => HTMLElement} ResultLine
 * Call it once the games have replays. A result may be drawn many times, and each drawing gets the words.
 */

/** @type {(live: LiveDuel, signal: AbortSignal) => ResultLine} */
export const duelLine = (live, signal) =>
  resultLine(
    `/d/${live.duel.id}/review`,
    () => live.sides.map(({ game }) => game),
    (analyses) => duelInALine(live.duel, live.sides, analyses),
    signal,
  );

/** @type {(game: string, signal: AbortSignal) => ResultLine} */
export const gameLine = (game, signal) =>
  resultLine(
    `/g/${game}/review`,
    () => [game],
    ([analysis]) => gameInALine(analysis),
    signal,
  );

/**
 * @param {string} reviewAt
 * @param {() => string[]} games their ids
 * @param {(analyses: Analysis[]) => string} word
 * @param {AbortSignal} signal
 * @returns {ResultLine}
 */
function resultLine(reviewAt, games, word, signal) {
  /** @type {string | undefined} */
  let text;

  async function load() {
    try {
      text = word(await Promise.all(games().map((game) => client.analyses.of(game, signal))));
    } catch (error) {
      // The result stands without it, and the review says what went wrong.
      if (signal.aborted || error instanceof ApiError) return;
      throw error;
    }
    if (signal.aborted) return;
    for (const line of document.querySelectorAll(".why > span")) line.textContent = text;
    announce(text);
  }

  return () => {
    if (text === undefined) {
      text = "";
      load();
    }
    return h("p", { class: "why" }, h("span", {}, text), " ", h("a", { href: reviewAt }, "Review"));
  };
}
