// The players whom one follows, with those who can be played right now first.

/** @import { Config, Following } from "../../api/types" */
import { client } from "../../api/client.js";
import { session } from "../../api/session.js";
import { button, linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { list, rowText } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { avatar, userLink } from "../../ui/people.js";
import { chosenMode } from "../../ui/rules.js";
import { invite } from "../lobby/pitch.js";

const POLL_MS = 10_000;
const STATES = ["Online", "Playing", "Offline", "Doesn’t follow you"];

/** @param {Following} row its place in `STATES` */
const stateOf = ({ mutual, online, duel }) => (duel ? 1 : online ? 0 : mutual ? 2 : 3);

/**
 * @param {Config} config
 * @param {AbortSignal} signal
 * @param {number} [most]
 */
export function followingList(config, signal, most) {
  const read = async () => (session.user ? client.people.following() : []);
  /** @param {Following[]} rows */
  function draw(rows) {
    const shown = rows.toSorted((a, b) => stateOf(a) - stateOf(b)).slice(0, most);
    return [
      list(
        shown.map((each) => row(each, config)),
        "Follow a player, and challenge them from here.",
      ),
    ];
  }
  return livePart({ read, draw, pollMs: POLL_MS }, signal);
}

/** @type {(following: Following, config: Config) => HTMLLIElement} */
function row(following, config) {
  const { user, duel, online } = following;
  const state = STATES[stateOf(following)];
  const challenge = () => invite({ mode: chosenMode(config), to: user.username });
  const action = duel
    ? linkButton("Watch", `/d/${duel}`)
    : button("Challenge", challenge, { tone: online ? "primary" : "plain" });
  action.ariaLabel = `${action.textContent} ${user.username}`;
  const presence = h("span", { class: "presence", "data-state": state }, state);
  return h("li", {}, avatar(user), rowText(userLink(user), presence), !user.banned && action);
}
