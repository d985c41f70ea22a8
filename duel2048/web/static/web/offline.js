// The offline page stands in at the address that was asked for, so a reload is all it takes to go on.

async function retry() {
  const reply = await fetch("/api/v1/config", { cache: "no-store" }).catch(() => null);
  if (!reply?.ok) return;
  if (location.pathname === "/offline") location.replace("/");
  else location.reload();
}

const heading = /** @type {HTMLElement} */ (document.querySelector("h1"));
const serverIsAway = heading.textContent;

function sayWhy() {
  heading.textContent = navigator.onLine ? serverIsAway : "You’re offline";
}

sayWhy();
addEventListener("offline", sayWhy);
addEventListener("online", sayWhy);
addEventListener("online", retry);
setInterval(retry, 5000);
