/** @import { ApiError } from "../../api/errors.js" */
/** @import { User } from "../../api/types" */
import { button, buttonRow } from "../../ui/buttons.js";
import { cardScreen } from "../../ui/card-screen.js";
import { inWords } from "../../ui/refusals.js";
import { dataButtons, logOut } from "./leaving.js";

/**
 * @param {User} user
 * @param {ApiError} ban
 */
export const bannedScreen = (user, ban) =>
  cardScreen(
    { title: "You can’t play", text: `${inWords(ban)} You can still take a copy of its data, or delete it.` },
    dataButtons(user),
    buttonRow(button("Log out", logOut)),
  );
