/** @import { Config, Profile } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { isMe } from "../../api/account.js";
import { loadConfig } from "../../api/config.js";
import { api } from "../../api/http.js";
import { chip } from "../../ui/board-view.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { nameOf, number } from "../../ui/format.js";
import { section, stat } from "../../ui/lists.js";
import { livePart, whenLoaded } from "../../ui/live.js";
import { andBack, avatar } from "../../ui/people.js";
import { chosenMode, sizeName } from "../../ui/rules.js";
import { hasSomethingToLose, keepingNote } from "../account/guest.js";
import { invite } from "../lobby/pitch.js";
import { acquaintance } from "../people/acquaintance.js";
import { reportButton } from "../report.js";
import { isResult, ownHistory } from "./history.js";
import { records } from "./records.js";
import { trends } from "./trends.js";

/** @type {Open} */
export async function profileScreen({ id, signal }) {
  /** @returns {Promise<Profile>} */
  const read = () => api("GET", `/users/${id}`);
  const config = await loadConfig();
  const head = await livePart(
    { read, draw: (profile) => summary(profile, config), changedBy: isResult },
    signal,
  );
  const profile = head.first;
  if (profile.house) return houseScreen(profile);
  const [ties, past] = await Promise.all([
    !isMe(profile) && acquaintance(profile, signal),
    isMe(profile) ? ownHistory(signal) : records(profile, config, signal),
  ]);
  // A busy server refuses these first, and the rest of the profile stands without them.
  const plots = whenLoaded((until) => trends(profile, until), signal);
  return {
    title: nameOf(profile),
    content: h("div", { class: "column" }, head.element, ties, plots, ...past),
  };
}

/** @param {Profile} profile one of the server's own accounts, which take no challenges and keep no record */
const houseScreen = (profile) =>
  cardScreen(
    {
      title: nameOf(profile),
      text: "The server plays this account, as the house or as a ghost.",
      picture: avatar(profile),
    },
    linkButton("Play the house", "/duel", { tone: "primary", icon: "bolt" }),
  );

/**
 * @param {Profile} profile
 * @param {Config} config
 */
function summary(profile, config) {
  const rating = `Rating ${profile.rating}${profile.provisional ? " (provisional)" : ""}`;
  const standing = profile.banned
    ? "Banned"
    : profile.guest
      ? "Guest"
      : `${profile.bot ? "Bot · " : ""}${rating}`;
  const heading = h(
    "div",
    { class: "profile-head" },
    avatar(profile),
    h("div", {}, h("h1", {}, nameOf(profile)), h("p", { class: "soft" }, standing)),
    actions(profile, config),
  );
  return [
    heading,
    isMe(profile) && hasSomethingToLose(profile) && keepingNote(),
    figures(profile),
    soloFigures(profile),
  ];
}

/**
 * @param {Profile} profile
 * @param {Config} config
 */
function actions(profile, config) {
  if (!isMe(profile)) {
    return buttonRow(
      !profile.banned &&
        button("Challenge", () => invite({ mode: chosenMode(config), to: profile.username }), {
          tone: "primary",
          icon: "bolt",
        }),
      reportButton(profile),
    );
  }
  return buttonRow(
    profile.guest && linkButton("Register", andBack("/register"), { tone: "primary" }),
    linkButton("Friends", "/friends"),
    linkButton("Account", "/account"),
  );
}

/** @param {Profile} profile */
const figures = ({ stats }) =>
  h(
    "dl",
    { class: "stats figures" },
    stat("Duels won", number(stats.duel_wins)),
    stat("Drawn", number(stats.duel_draws)),
    stat("Lost", number(stats.duel_losses)),
    stat("Daily streak", number(stats.daily_streak)),
  );

/** @param {Profile} profile */
function soloFigures({ stats }) {
  const played = Object.entries(stats.sizes).filter(([, { games, best_score }]) => games || best_score);
  const rows = played.map(([size, { best_score, best_tile, wins, games }]) => {
    const cells = [number(best_score), chip(best_tile), `${number(wins)} of ${number(games)}`];
    return h("tr", {}, h("th", { scope: "row" }, sizeName(size)), ...cells.map((cell) => h("td", {}, cell)));
  });
  const columns = ["Board", "Best score", "Best tile", "Wins"].map((name) => h("th", { scope: "col" }, name));
  const table = h(
    "table",
    { class: "by-size" },
    h("thead", {}, h("tr", {}, ...columns)),
    h("tbody", {}, ...rows),
  );
  return rows.length > 0 && section("Solo", table);
}
