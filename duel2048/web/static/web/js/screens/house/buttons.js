/** @import { Config } from "../../api/types" */
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { capitalised } from "../../ui/format.js";
import { raceGhost } from "./start.js";

/**
 * One tap for each of the house's strengths, weakest first.
 * @param {Config} config
 * @param {(level: string) => Promise<void>} play
 */
export const levelButtons = ({ house_levels }, play) =>
  h(
    "div",
    { class: "levels", role: "group", "aria-label": "Play the house" },
    ...house_levels.map((level) => button(capitalised(level), () => play(level))),
  );

/**
 * @param {string} game of a finished duel
 * @param {number} size
 * @param {string} whose as `ada’s`, to tell a screen's buttons apart
 */
export function raceButton(game, size, whose) {
  const element = button("Race this", () => raceGhost(game, size), { icon: "ghost" });
  element.classList.add("race");
  element.ariaLabel = element.title = `Race this: ${whose} game`;
  return element;
}
