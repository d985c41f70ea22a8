import { ApiError, unreachable } from "./errors.js";
import { BASE } from "./http.js";
import { session } from "./session.js";

export const exportAccount = () => fetchFile(`${BASE}/me/export`);

/** @param {string} url of the API. A file can be very large, so unlike `api` this sets no time limit and parses nothing */
export async function fetchFile(url) {
  let problem;
  try {
    const reply = await fetch(url, {
      headers: session.token ? { Authorization: `Bearer ${session.token}` } : {},
    });
    if (reply.ok) return new File([await reply.blob()], fileName(reply));
    problem = await reply.json();
  } catch (cause) {
    throw unreachable(cause);
  }
  throw new ApiError(problem);
}

/** @param {Response} reply the name that the server gives it, if any */
function fileName(reply) {
  const header = reply.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(header)?.[1];
  return encoded ? decodeURIComponent(encoded) : (/filename="([^"]+)"/.exec(header)?.[1] ?? "");
}
