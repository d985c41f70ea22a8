import { fetchFile } from "../api/export.js";
import { BASE } from "../api/http.js";
import { h } from "../ui/dom.js";
import { complain } from "../ui/notices.js";
import { withRoom } from "../ui/room.js";

/** The page fetches what a link to the API leads to: a browser would send no token, and not wait for room. */
export function watchDownloads() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || link.origin !== location.origin) return;
    if (!link.pathname.startsWith(`${BASE}/`) || link.pathname.startsWith(`${BASE}/docs`)) return;
    event.preventDefault();
    withRoom(() => fetchFile(link.href)).then((file) => {
      const download = file.name || link.download || link.pathname.split("/").at(-1);
      h("a", { href: URL.createObjectURL(file), download }).click();
    }, complain);
  });
}
