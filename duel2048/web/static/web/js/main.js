import { followAccount } from "./api/account.js";
import { stale } from "./api/present.js";
import { projectorToken } from "./api/projector.js";
import { session } from "./api/session.js";
import { socket } from "./api/socket.js";
import { navigate, refresh, startRouter } from "./router.js";
import { routes } from "./routes.js";
import { protectGuest } from "./screens/account/guest.js";
import { forMembers } from "./screens/account/join.js";
import { watchNotices } from "./screens/account/notices.js";
import { failureScreen, missingScreen } from "./screens/failure.js";
import { watchConnection } from "./shell/connection.js";
import { watchDownloads } from "./shell/downloads.js";
import { installWorker } from "./shell/install.js";
import { startMasthead } from "./shell/masthead.js";
import { watchSummons } from "./shell/summons.js";
import { toast } from "./ui/notices.js";
import { profilePath } from "./ui/people.js";

const forever = new AbortController().signal;

session.changed.on((before) => {
  const [was, now] = [before?.user, session.user];
  if (!was) return; // a first guest is made by the screen itself
  if (!now && !was.guest) toast("You’re logged out.");
  if (was.id !== now?.id) return refresh(); // what is on screen belonged to someone else
  if (was.username === now.username) return;
  if (location.pathname === profilePath(was)) navigate(profilePath(now), { replace: true });
  else stale.emit();
});
session.banChanged.on(refresh);

followAccount(protectGuest, forever);
startMasthead();
watchConnection();
watchDownloads();
if (!projectorToken) watchSummons(forever);
if (!projectorToken) watchNotices(forever);
socket.start();
startRouter({
  routes: routes.map(([pattern, open]) => [pattern, forMembers(open)]),
  missing: missingScreen,
  fail: failureScreen,
});
installWorker();
