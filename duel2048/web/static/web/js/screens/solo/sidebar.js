/** @import { LeaderboardRow, Page } from "../../api/types" */
import { shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { h } from "../../ui/dom.js";
import { number } from "../../ui/format.js";
import { pagedList, section } from "../../ui/lists.js";
import { userLink } from "../../ui/people.js";
import { duelPitch } from "../lobby/pitch.js";

/** Beside the board. A phone has room only for its two buttons. */
export function sidebar() {
  const leaders = section("Best this week");
  leaders.classList.add("roomy-only");
  api("GET", "/leaderboards/score?period=week&limit=5").then(
    (/** @type {Page<LeaderboardRow>} */ { results }) => {
      leaders.append(pagedList({ results, next: null }, row, "No scores yet. Yours could be the first."));
    },
    shrug,
  );
  return h("div", { class: "sidebar" }, duelPitch("h2"), leaders);
}

/** @param {LeaderboardRow} row */
const row = ({ rank, user, value }) =>
  h(
    "li",
    {},
    h("span", { class: "rank", "data-rank": rank }, String(rank)),
    h("div", { class: "row-text" }, userLink(user)),
    h("b", {}, number(value)),
  );
