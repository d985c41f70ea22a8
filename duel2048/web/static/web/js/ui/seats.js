// Who plays a side of a duel. The house and ghosts never pass for people.

/** @import { Player } from "../api/types" */
import { isMe } from "../api/account.js";
import { h } from "./dom.js";
import { nameOf, playerName } from "./format.js";
import { profilePath, userLink } from "./people.js";

/** @param {Player} player */
export function seatName(player) {
  const { house_level, ghost_of } = player;
  if (ghost_of?.user.house) return "Ghost of the house";
  if (ghost_of) return isMe(ghost_of.user) ? "Your ghost" : `Ghost of ${nameOf(ghost_of.user)}`;
  return house_level ? `House (${house_level})` : playerName(player);
}

/** @param {Player} player a ghost's name leads to whoever it repeats */
export function seatLink(player) {
  if (!player.user.house && !player.nickname) return userLink(player.user);
  const user = player.user.house ? player.ghost_of?.user : player.user;
  const name = user?.username ? h("a", { href: profilePath(user) }) : h("span");
  name.append(seatName(player));
  return h("span", { class: "person" }, name);
}
