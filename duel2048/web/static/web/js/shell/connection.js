import { setWatched } from "../api/present.js";
import { socket } from "../api/socket.js";
import { h } from "../ui/dom.js";
import { clearNotice, notify } from "../ui/notices.js";

/** Pass on what the browser knows of the network and the tab, and say so while the server is out of reach. */
export function watchConnection() {
  function show() {
    if (!socket.isCutOff || socket.state === "banned") return clearNotice("connection");
    const words = navigator.onLine ? "Reconnecting…" : "You’re offline. Reconnecting…";
    notify("connection", h("i", { class: "spinner" }), words);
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
  document.addEventListener("visibilitychange", () => {
    setWatched(!document.hidden);
    socket.ping();
  });
}
