// Fills in a game's analysis once the server has worked it out.
const LONGEST_WAIT_MS = 30_000;

async function refresh(waited) {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const analysis = page.getElementById("analysis");
  if (analysis) document.getElementById("analysis").replaceWith(analysis);
  refreshAfter(Math.min(waited * 2, LONGEST_WAIT_MS));
}

function refreshAfter(ms) {
  if (document.getElementById("analysis").ariaBusy === "true") setTimeout(refresh, ms, ms);
}

refreshAfter(1000);
