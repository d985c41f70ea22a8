import { fetchFile } from "../api/export.js";
import { BASE } from "../api/http.js";
import { site } from "../api/site.js";
import { h } from "../ui/dom.js";
import { complain } from "../ui/notices.js";

/** A browser sends no token with a link, so on a private server the page fetches what a link to the API leads to. */
export function watchDownloads() {
  if (!site.private) return;
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || link.origin !== location.origin) return;
    if (!link.pathname.startsWith(`${BASE}/`) || link.pathname.startsWith(`${BASE}/docs`)) return;
    event.preventDefault();
    const download = link.download || link.pathname.split("/").at(-1);
    fetchFile(link.href).then(
      (file) => h("a", { href: URL.createObjectURL(file), download }).click(),
      complain,
    );
  });
}
