import { ApiError, unreachable } from "./errors.js";
import { BASE } from "./http.js";
import { session } from "./session.js";

/** The account's data as a file. It can be very large, so unlike `api` this sets no time limit and parses nothing. */
export async function exportAccount() {
  let problem;
  try {
    const reply = await fetch(`${BASE}/me/export`, { headers: { Authorization: `Bearer ${session.token}` } });
    if (reply.ok) return await reply.blob();
    problem = await reply.json();
  } catch (cause) {
    throw unreachable(cause);
  }
  throw new ApiError(problem);
}
