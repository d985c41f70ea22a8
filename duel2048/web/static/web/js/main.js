import { session } from "./api/session.js";
import { socket } from "./api/socket.js";
import { refresh, startRouter } from "./router.js";
import { routes } from "./routes.js";
import { failureScreen } from "./screens/failure.js";
import { watchConnection } from "./shell/connection.js";
import { installWorker } from "./shell/install.js";
import { startMasthead } from "./shell/masthead.js";
import { watchSummons } from "./shell/summons.js";
import { toast } from "./ui/notices.js";

session.changed.on((before) => {
  // What is on screen belonged to someone else. A first guest, made by the screen itself, changes nothing.
  if (before && before.user.id !== session.user?.id) refresh();
});
session.changed.on((before) => before && !before.user.guest && !session.user && toast("You’re logged out."));
socket.on("hello", ({ user }) => user && session.refresh(user));

startMasthead();
watchConnection();
watchSummons();
socket.start();
startRouter({ routes, fail: failureScreen });
installWorker();
