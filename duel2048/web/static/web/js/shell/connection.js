import { socket } from "../api/socket.js";
import { h } from "../ui/dom.js";
import { clearNotice, notify } from "../ui/notices.js";

/** Say so for as long as the server is out of reach. */
export function watchConnection() {
  function show() {
    const spinner = h("i", { class: "spinner" });
    if (socket.state === "banned") notify("connection", "This account is banned.");
    else if (socket.state !== "lost") clearNotice("connection");
    else notify("connection", spinner, navigator.onLine ? "Reconnecting…" : "You’re offline. Reconnecting…");
  }
  socket.stateChanged.on(show);
  addEventListener("online", show);
  addEventListener("offline", show);
}
