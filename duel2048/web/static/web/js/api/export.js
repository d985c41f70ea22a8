import { ApiError, unreachable } from "./errors.js";
import { BASE } from "./http.js";
import { session } from "./session.js";

export const exportAccount = () => fetchFile(`${BASE}/me/export`);

/** @param {string} url of the API. A file can be very large, so unlike `api` this sets no time limit and parses nothing */
export async function fetchFile(url) {
  let problem;
  try {
    const reply = await fetch(url, { headers: { Authorization: `Bearer ${session.token}` } });
    if (reply.ok) return await reply.blob();
    problem = await reply.json();
  } catch (cause) {
    throw unreachable(cause);
  }
  throw new ApiError(problem);
}
