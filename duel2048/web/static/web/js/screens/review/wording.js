// An analysis in words.

/** @import { Analysis, Duel, Judged, Player } from "../../api/types" */
import { isMe } from "../../api/account.js";
import { capitalised, count, number } from "../../ui/format.js";
import { seatName } from "../../ui/seats.js";

// Smaller differences between two players than these are not given as a reason.
const FASTER = 1.05;
const ACCURACY_GAP = 3;
const LUCK_GAP = 2;

/** @param {number | null} accuracy */
export const percent = (accuracy) => (accuracy === null ? "–" : `${Math.round(accuracy)}%`);

/** @param {number | null} luck in standard deviations */
export function luckInWords(luck) {
  if (luck === null) return "not measured";
  if (Math.abs(luck) < 1) return "average";
  return `${Math.abs(luck) < 2 ? "" : "very "}${luck > 0 ? "good" : "bad"}`;
}

/** @param {Analysis} analysis */
const countsPoints = ({ model }) => !model.startsWith("heuristic");

/** @param {Analysis} analysis of a game played alone */
export function gameInALine({ accuracy, luck, mistakes, blunders }) {
  if (accuracy === null) return "Too few moves to judge.";
  const errors = blunders
    ? count(blunders, "blunder")
    : mistakes
      ? count(mistakes, "mistake")
      : "no mistakes";
  return `Accuracy ${percent(accuracy)}, with ${errors}${luck === null ? "" : ` and ${luckInWords(luck)} luck`}.`;
}

/**
 * Why a duel went as it did.
 * @param {Duel} duel one that is finished
 * @param {Player[]} sides in the order of the figures
 * @param {Analysis[]} analyses of each side
 */
export function duelInALine(duel, sides, analyses) {
  const [first, second] = analyses;
  const pace = `${count(first.moves, "move")} to ${number(second.moves)}`;
  const cause = causeOf(duel, sides, analyses);
  if (first.accuracy === null || second.accuracy === null) return `${cause}: ${pace}.`;
  const gap = (first.luck ?? 0) - (second.luck ?? 0);
  const luckier = sides[gap > 0 ? 0 : 1];
  const luck =
    Math.abs(gap) < LUCK_GAP
      ? "similar luck"
      : `kinder tiles for ${isMe(luckier.user) ? "you" : seatName(luckier)}`;
  return `${cause}: ${pace}, accuracy ${percent(first.accuracy)} to ${percent(second.accuracy)}, ${luck}.`;
}

/** @type {(duel: Duel, sides: Player[], analyses: Analysis[]) => string} */
function causeOf({ winner, reason }, sides, analyses) {
  const won = sides.findIndex(({ user }) => user.id === winner);
  if (won < 0) return "Level";
  if (reason === "resigned") return "Until the resignation";
  const [ahead, behind] = [analyses[won], analyses[1 - won]];
  // A player who got stuck made fewer moves for want of room, not of speed.
  const { stuck } = sides[1 - won];
  if (!stuck && ahead.moves > FASTER * behind.moves) return "Decided by pace";
  if ((ahead.accuracy ?? 0) - (behind.accuracy ?? 100) >= ACCURACY_GAP) return "Decided by accuracy";
  if ((ahead.luck ?? 0) - (behind.luck ?? 0) >= LUCK_GAP) return "Decided by luck";
  return stuck ? "Decided by a stuck board" : "A close duel";
}

/**
 * @param {Judged} move one with a judgement
 * @param {Analysis} analysis
 */
export function errorInWords({ action, best, loss, judgement }, analysis) {
  const cost = countsPoints(analysis)
    ? `, by about ${count(rounded(loss ?? 0), "point")} in a long game played well`
    : "";
  const kind = `${judgement === "inaccuracy" ? "an" : "a"} ${judgement}`;
  return `Sliding ${action} was ${kind}. ${capitalised(best ?? "")} was better${cost}.`;
}

/** @param {number} loss to two figures, as it is an estimate */
const rounded = (loss) => Number(loss.toPrecision(2));

/** @param {Analysis} analysis what a reader should know before trusting it */
export const caveats = (analysis) =>
  [
    !countsPoints(analysis) && "A board this large is judged by a rule of thumb, which is much less sure.",
    analysis.judged < analysis.moves &&
      `${count(analysis.moves - analysis.judged, "move")} among very large tiles could not be judged.`,
    analysis.luck === null && "Luck is not measured in a game with an undo.",
  ].filter((text) => typeof text === "string");
