import { stale } from "../api/present.js";
import { socket } from "../api/socket.js";
import { h } from "../ui/dom.js";
import { clearNotice, notify } from "../ui/notices.js";

/** Pass on what the browser knows of the network and the tab, and say so while the server is out of reach. */
export function watchConnection() {
  function show() {
    if (!socket.isCutOff || ["banned", "refused"].includes(socket.state)) return clearNotice("connection");
    notify("connection", h("i", { class: "spinner" }), `${cause()}Reconnecting…`);
  }
  socket.stateChanged.on(show);
  addEventListener("online", () => {
    socket.connect();
    show();
  });
  addEventListener("offline", () => {
    socket.drop();
    show();
  });
  socket.isWatched = !document.hidden;
  document.addEventListener("visibilitychange", () => {
    socket.setWatched(!document.hidden);
    if (!document.hidden) stale.emit();
  });
}

function cause() {
  if (!navigator.onLine) return "You’re offline. ";
  return socket.isSurplus ? "Too many tabs or devices are connected: close some. " : "";
}
