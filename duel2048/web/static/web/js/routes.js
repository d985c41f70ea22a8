// The server answers the same addresses, in duel2048/web/urls.py.

/** @import { Open } from "./router.js" */
import { accountScreen } from "./screens/account/account.js";
import { consentScreen } from "./screens/account/consent.js";
import { providerScreen } from "./screens/account/provider.js";
import { noticesScreen } from "./screens/account/notices.js";
import { resetScreen } from "./screens/account/reset.js";
import { loginScreen, registerScreen } from "./screens/account/sign-in.js";
import { arenaScreen } from "./screens/arenas/arena.js";
import { byCodeScreen } from "./screens/arenas/by-code.js";
import { arenasScreen } from "./screens/arenas/list.js";
import { makeArenaScreen } from "./screens/arenas/make.js";
import { projectorScreen } from "./screens/arenas/projector.js";
import { dailyScreen } from "./screens/daily/daily.js";
import { duelScreen } from "./screens/duel/duel.js";
import { helpScreen } from "./screens/help.js";
import { leaderboardsScreen } from "./screens/leaderboards.js";
import { inviteScreen } from "./screens/lobby/invite.js";
import { lobbyScreen } from "./screens/lobby/lobby.js";
import { queueScreen } from "./screens/lobby/queue.js";
import { friendsScreen } from "./screens/people/friends.js";
import { gamesScreen } from "./screens/profile/history.js";
import { profileScreen } from "./screens/profile/profile.js";
import { duelReplayScreen, gameReplayScreen } from "./screens/replay/replay.js";
import { mistakesScreen } from "./screens/review/mistakes.js";
import { duelReviewScreen, gameReviewScreen } from "./screens/review/review.js";
import { soloScreen } from "./screens/solo/solo.js";

/** @type {[RegExp, Open][]} */
export const routes = [
  [/^\/$/, soloScreen],
  [/^\/daily$/, dailyScreen],
  [/^\/duel$/, lobbyScreen],
  [/^\/queue$/, queueScreen],
  [/^\/i\/([\w-]+)$/, inviteScreen],
  [/^\/d\/([\w-]+)$/, duelScreen],
  [/^\/d\/([\w-]+)\/replay$/, duelReplayScreen],
  [/^\/g\/([\w-]+)$/, gameReplayScreen],
  [/^\/d\/([\w-]+)\/review$/, duelReviewScreen],
  [/^\/g\/([\w-]+)\/review$/, gameReviewScreen],
  [/^\/g\/([\w-]+)\/mistakes$/, mistakesScreen],
  [/^\/u\/([\w-]+)$/, profileScreen],
  [/^\/arenas$/, arenasScreen],
  [/^\/arenas\/new$/, makeArenaScreen],
  [/^\/a\/([\w-]+)$/, arenaScreen],
  [/^\/a\/([\w-]+)\/projector$/, projectorScreen],
  [/^\/j\/([\w-]+)$/, byCodeScreen],
  [/^\/friends$/, friendsScreen],
  [/^\/games$/, gamesScreen],
  [/^\/leaderboards$/, leaderboardsScreen],
  [/^\/help$/, helpScreen],
  [/^\/login$/, loginScreen],
  [/^\/register$/, registerScreen],
  [/^\/reset$/, resetScreen],
  [/^\/account$/, accountScreen],
  [/^\/notices$/, noticesScreen],
  [/^\/auth\/oidc(?:\/callback)?$/, providerScreen],
  [/^\/oauth\/authorize$/, consentScreen],
];
