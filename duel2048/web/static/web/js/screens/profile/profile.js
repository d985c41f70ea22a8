/** @import { Profile } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { isMe } from "../../api/account.js";
import { api } from "../../api/http.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { nameOf, number } from "../../ui/format.js";
import { stat } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { andBack, avatar } from "../../ui/people.js";
import { hasSomethingToLose, keepingNote } from "../account/guest.js";
import { invite } from "../lobby/pitch.js";
import { reportButton } from "../report.js";
import { isResult, ownHistory, records } from "./history.js";

/** @type {Open} */
export async function profileScreen({ id, signal }) {
  /** @returns {Promise<Profile>} */
  const read = () => api("GET", `/users/${id}`);
  const head = await livePart({ read, draw: summary, changedBy: isResult }, signal);
  const profile = head.first;
  const past = await (isMe(profile) ? ownHistory(signal) : records(profile, signal));
  return { title: nameOf(profile), content: h("div", { class: "column" }, head.element, ...past) };
}

/** @param {Profile} profile */
function summary(profile) {
  const rating = `Rating ${profile.rating}${profile.provisional ? " (provisional)" : ""}`;
  const standing = profile.guest ? "Guest" : `${profile.bot ? "Bot · " : ""}${rating}`;
  const heading = h(
    "div",
    { class: "profile-head" },
    avatar(profile),
    h("div", {}, h("h1", {}, nameOf(profile)), h("p", { class: "soft" }, standing)),
    actions(profile),
  );
  return [heading, isMe(profile) && hasSomethingToLose(profile) && keepingNote(), figures(profile)];
}

/** @param {Profile} profile */
function actions(profile) {
  if (!isMe(profile)) {
    return buttonRow(
      button("Challenge", () => invite(profile.username), { tone: "primary", icon: "bolt" }),
      reportButton(profile),
    );
  }
  return buttonRow(
    profile.guest && linkButton("Register", andBack("/register"), { tone: "primary" }),
    linkButton("Account", "/account"),
  );
}

/** @param {Profile} profile */
const figures = ({ stats }) =>
  h(
    "dl",
    { class: "stats figures" },
    stat("Best score", number(stats.best_score)),
    stat("Best tile", stats.best_tile ? String(stats.best_tile) : "–"),
    stat("Solo wins", `${number(stats.wins)} of ${number(stats.games)}`),
    stat("Duels won", number(stats.duel_wins)),
    stat("Drawn", number(stats.duel_draws)),
    stat("Lost", number(stats.duel_losses)),
  );
