/** @import { ApiError } from "../../api/errors.js" */
/** @import { User } from "../../api/types" */
import { button, buttonRow } from "../../ui/buttons.js";
import { cardScreen } from "../../ui/card-screen.js";
import { whenLoaded } from "../../ui/live.js";
import { inWords } from "../../ui/refusals.js";
import { dataButtons, logOut } from "./leaving.js";
import { noticeList } from "./notices.js";

/**
 * @param {User} user
 * @param {ApiError} ban
 * @param {AbortSignal} signal
 */
export const bannedScreen = (user, ban, signal) =>
  cardScreen(
    { title: "You can’t play", text: `${inWords(ban)} You can still take a copy of its data, or delete it.` },
    whenLoaded(noticeList, signal),
    dataButtons(user),
    buttonRow(button("Log out", logOut)),
  );
