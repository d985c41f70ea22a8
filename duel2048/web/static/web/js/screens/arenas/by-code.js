// A short link. The server leads straight on from one, unless it is private or does not know the code.

/** @import { Open } from "../../router.js" */
import { hasCode } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { cardScreen } from "../../ui/card-screen.js";

/** @type {Open} */
export async function byCodeScreen({ id: code }) {
  try {
    return { redirect: `/a/${(await api("GET", `/arenas/codes/${code}`)).id}` };
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    return cardScreen({ title: "No arena has that code", text: `Check how you typed it: ${code}` });
  }
}
