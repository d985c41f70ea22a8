/** @import { Game } from "../../api/types" */
/** @import { Standing } from "./table.js" */
import { site } from "../../api/site.js";
import { button } from "../../ui/buttons.js";
import { copyBox } from "../../ui/copy-box.js";
import { dialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { number } from "../../ui/format.js";
import { tally } from "../solo/table.js";

/**
 * Totals only: its readers have the same tiles still to play.
 * @param {Game} game
 * @param {Standing} standing
 */
const resultText = (game, { rank, streak, dayIsOver }) =>
  [
    `${site.name} daily, ${game.daily}`,
    `${game.won ? "🏆" : "🧩"} ${tally(game)}`,
    rank && `🏅 No. ${number(rank)}${dayIsOver ? "" : " so far"}`,
    streak > 1 && `🔥 ${number(streak)} days in a row`,
    `${location.origin}/daily`,
  ]
    .filter(Boolean)
    .join("\n");

/** @type {(game: Game, standing: Standing) => Promise<string>} */
export function shareResult(game, standing) {
  const text = resultText(game, standing);
  // Sharing fails when the user closes the sheet, which needs no answer.
  const share = () => navigator.share({ text }).catch(() => {});
  return dialog("Share your result", (close) => [
    h("p", { class: "soft" }, "It gives no tile away."),
    copyBox("Result", text, "share" in navigator && button("Share", share, { icon: "share" })),
    button("Close", close, { tone: "quiet" }),
  ]);
}
